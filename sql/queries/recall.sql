-- name: stored_rankings
SELECT key, papers, scores, complete_down_to, unembedded FROM rankings WHERE key = ANY (%s::text[]);

-- name: store_ranking
INSERT INTO rankings (key, papers, scores, complete_down_to, unembedded, method, unit_seconds)
VALUES (%s, %b, %b, %s, %s, %s, %s)
ON CONFLICT (key) DO UPDATE
SET papers = excluded.papers, scores = excluded.scores,
    complete_down_to = excluded.complete_down_to, created_at = now()
WHERE excluded.complete_down_to < rankings.complete_down_to;

-- name: measured_costs
-- The median of the last few, this week: a method that was slow once gets another chance.
SELECT wanted, percentile_cont(0.5) WITHIN GROUP (ORDER BY unit_seconds)
FROM unnest(ARRAY['exact', 'approximate']) AS wanted, LATERAL (
    SELECT unit_seconds FROM rankings
    WHERE method = wanted AND unit_seconds IS NOT NULL AND created_at > now() - interval '7 days'
    ORDER BY created_at DESC LIMIT 9
) AS recent
GROUP BY wanted;

-- name: in_id_order
SELECT key FROM unnest(%b::integer[]) AS tied, paper_at(tied, {sequence}) ORDER BY id;

-- name: build_graph
CREATE INDEX IF NOT EXISTS {graph} ON {partition}
USING hnsw ((embedding::halfvec({dimensions})) halfvec_cosine_ops);

-- name: widen_search
SELECT set_config('hnsw.ef_search', %s::text, true), set_config('statement_timeout', %s::text, true),
       set_config('enable_seqscan', 'off', true);

-- name: walk_graph
-- The graph is used only for this very expression, ascending, with a limit.
SELECT {year}, coalesce(string_agg(int4send(paper), ''), '') FROM (
    SELECT paper FROM {partition}
    ORDER BY embedding::halfvec({dimensions}) <=> %(vector)s::halfvec({dimensions})
    LIMIT %(limit)s
) AS nearest;

-- name: stamp
SELECT stamp FROM corpus_changes WHERE sequence = %s;

-- name: facets
-- A stored set may hold a paper that has left the corpus. Guests, whose keys are negative, never were in it.
SELECT year, categories[1], string_agg(int4send(key), '') FROM paper_versions
WHERE key > 0 AND changed <= %(sequence)s AND (replaced IS NULL OR replaced > %(sequence)s OR removed)
GROUP BY 1, 2;

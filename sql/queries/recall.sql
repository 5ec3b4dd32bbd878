-- name: stored_rankings
SELECT key, papers, scores, complete_down_to, unembedded, method, reason
FROM rankings WHERE key = ANY (%s::text[]);

-- name: store_ranking
INSERT INTO rankings (key, papers, scores, complete_down_to, unembedded, method, reason)
VALUES (%s, %b, %b, %s, %s, %s, %s)
ON CONFLICT (key) DO UPDATE
SET papers = excluded.papers, scores = excluded.scores, complete_down_to = excluded.complete_down_to
WHERE excluded.complete_down_to < rankings.complete_down_to;

-- name: in_id_order
SELECT key FROM unnest(%b::integer[]) AS tied, paper_at(tied, {sequence}) ORDER BY id;

-- name: build_graph
CREATE INDEX IF NOT EXISTS {graph} ON {partition}
USING hnsw ((embedding::halfvec({dimensions})) halfvec_cosine_ops);

-- name: widen_search
SELECT set_config('hnsw.ef_search', %s::text, true), set_config('enable_seqscan', 'off', true);

-- name: walk_graph
-- The graph is used only for this very expression, ascending, with a limit.
SELECT paper, halfvec_send(embedding) FROM {partition}
ORDER BY embedding::halfvec({dimensions}) <=> %s::halfvec({dimensions})
LIMIT %s;

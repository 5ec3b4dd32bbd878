-- name: stored_ranking
SELECT papers, scores, complete_down_to, unembedded FROM rankings WHERE key = %s;

-- name: store_ranking
INSERT INTO rankings (key, papers, scores, complete_down_to, unembedded) VALUES (%s, %b, %b, %s, %s)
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

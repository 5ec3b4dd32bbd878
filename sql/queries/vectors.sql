-- name: models
SELECT * FROM embedding_models ORDER BY in_service DESC, key;

-- name: add_model
INSERT INTO embedding_models (name, in_service, reconciled)
SELECT %(name)s, %(in_service)s, sequence FROM corpus_state
ON CONFLICT DO NOTHING;

-- name: drop_unused_model
DELETE FROM embedding_models WHERE in_service AND dimensions IS NULL AND name <> %s;

-- name: fix_dimensions
UPDATE embedding_models SET dimensions = coalesce(dimensions, %s) WHERE key = %s
RETURNING dimensions;

-- name: drop_model
DELETE FROM embedding_models WHERE key = %s;

-- name: put_in_service
UPDATE embedding_models SET in_service = true WHERE key = %s;

-- name: create_partition
-- Attached afterwards, which does not wait for readers of the other years. Before pgvector
-- 0.8.4, vacuuming a graph could damage it, so there a replaced vector's entry stays, unused.
CREATE TABLE {partition} (LIKE vectors INCLUDING STORAGE) WITH (vacuum_index_cleanup = {cleanup});
ALTER TABLE vectors ATTACH PARTITION {partition} FOR VALUES FROM ({model}, {year}) TO ({model}, {year} + 1);

-- name: drop_partition
DROP TABLE IF EXISTS {partition};

-- name: drop_graph
DROP INDEX IF EXISTS {graph};

-- name: shards
SELECT key, year, size, version FROM shards WHERE model = %s ORDER BY key;

-- name: add_shard
INSERT INTO shards (model, year) VALUES (%s, %s) RETURNING key, year, size, version;

-- name: resize_shard
UPDATE shards SET size = size + %s, version = gen_random_uuid() WHERE key = %s;

-- name: copy
COPY {partition} (model, year, paper, shard, text, embedding) FROM STDIN (FORMAT binary);

-- name: wanting
-- Those of the given papers that still have the given text, and no vector.
SELECT key, text, year
FROM unnest(%(papers)b::integer[], %(texts)b::uuid[]) AS given (key, text)
CROSS JOIN LATERAL (SELECT year FROM papers WHERE key = given.key AND text = given.text OFFSET 0) AS paper
WHERE NOT EXISTS (
    SELECT FROM vectors WHERE paper = key AND model = %(model)s AND vectors.year = paper.year OFFSET 0
);

-- name: pending
-- Newest first. Papers with one text stay together, so that it is embedded once.
SELECT text, array_agg(key)
FROM ({papers}) AS paper
WHERE (%(years)s::integer[] IS NULL OR year = ANY (%(years)s::integer[]))
  AND NOT EXISTS (SELECT FROM vectors WHERE model = %(model)s AND vectors.paper = paper.key)
GROUP BY text
ORDER BY max(submitted) DESC NULLS LAST, max(key) DESC;

-- name: of_texts
SELECT DISTINCT ON (papers.text) papers.text, halfvec_send(embedding)
FROM unnest(%(texts)b::uuid[]) AS wanted (text)
JOIN papers USING (text)
JOIN vectors ON paper = key AND vectors.text = papers.text AND model = %(model)s;

-- name: by_text
SELECT text, halfvec_send(embedding) FROM vectors
WHERE model = %(model)s AND paper = ANY (%(papers)b::integer[]);

-- name: embedded_among
SELECT paper FROM vectors WHERE model = %(model)s AND paper = ANY (%(papers)b::integer[]);

-- name: texts
SELECT digest, title || E'\n' || abstract FROM texts WHERE digest = ANY (%b::uuid[]);

-- name: has_changes
SELECT EXISTS (SELECT FROM former_papers WHERE replaced > %s);

-- name: take_outdated
-- Vectors of papers that left, changed their text, or moved to another year.
DELETE FROM vectors
WHERE model = %(model)s
  AND paper IN (SELECT key FROM former_papers WHERE replaced > %(reconciled)s)
  AND NOT EXISTS (
      SELECT FROM papers WHERE key = paper AND papers.text = vectors.text AND papers.year = vectors.year
  )
RETURNING shard, paper, text, halfvec_send(embedding);

-- name: keep_former
INSERT INTO former_vectors SELECT %s, * FROM unnest(%b::uuid[], %b::bytea[]) ON CONFLICT DO NOTHING;

-- name: superseded
-- Papers that changed after a sequence and whose stored vector, if any, is not that of then.
SELECT key, (SELECT vector FROM former_vectors WHERE model = %(model)s AND text = past.text)
FROM former_papers AS past
WHERE replaced > %(sequence)s AND changed <= %(sequence)s
  AND NOT EXISTS (
      SELECT FROM vectors
      WHERE paper = key AND model = %(model)s AND year = past.year AND text = past.text
      OFFSET 0
  );

-- name: mark_reconciled
UPDATE embedding_models SET reconciled = %s WHERE key = %s;

-- name: shard_rows
SELECT paper, halfvec_send(embedding) FROM vectors
WHERE model = %s AND year = %s AND shard = %s;

-- name: shard_version
SELECT version FROM shards WHERE key = %s;

-- name: stored_queries
SELECT digest, vector FROM query_vectors WHERE model = %s AND digest = ANY (%s::text[]);

-- name: store_query
-- If another process was first, its vector stands.
INSERT INTO query_vectors VALUES (%s, %s, %b)
ON CONFLICT (model, digest) DO UPDATE SET vector = query_vectors.vector
RETURNING vector;

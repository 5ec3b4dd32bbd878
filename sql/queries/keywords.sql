-- name: indexed
SELECT indexed FROM keyword_state;

-- name: pending
SELECT key FROM papers
WHERE changed > (SELECT indexed FROM keyword_state)
  AND (%(years)s::integer[] IS NULL OR year = ANY (%(years)s::integer[]))
  AND NOT EXISTS (SELECT FROM keyword_index WHERE paper = key AND keyword_index.text = papers.text)
ORDER BY key;

-- name: count_pending
SELECT count(*) FROM ({pending}) AS pending;

-- name: drop_removed
DELETE FROM keyword_index
WHERE paper IN (
    SELECT key FROM former_papers WHERE removed AND replaced > (SELECT indexed FROM keyword_state)
);

-- name: mark_indexed
UPDATE keyword_state SET indexed = %s;

-- name: drop_entries
DELETE FROM keyword_index WHERE paper = ANY (%b::integer[]);

-- name: copy
COPY keyword_index (paper, text, words, fragments) FROM STDIN (FORMAT binary);

-- name: add_words
INSERT INTO vocabulary SELECT word FROM unnest(%b::text[]) AS word ORDER BY word COLLATE "C"
ON CONFLICT DO NOTHING;

-- name: drop_gin
DROP INDEX IF EXISTS keyword_fragments;

-- name: build_gin
CREATE INDEX IF NOT EXISTS keyword_fragments ON keyword_index USING gin (fragments)
WITH (gin_pending_list_limit = 32768);

-- name: flush_gin
-- Until then, every search would read all the new entries.
SELECT gin_clean_pending_list('keyword_fragments');

-- name: analyze
ANALYZE keyword_index, vocabulary;

-- name: words_starting
SELECT word FROM vocabulary WHERE starts_with(word, %s) LIMIT %s;

-- name: prefer_index
-- Comparing fragments row by row is never the better plan, however common they are.
SELECT set_config('enable_seqscan', 'off', true);

-- name: by_fragments
SELECT paper FROM keyword_index WHERE {fragments} AND words LIKE ANY ({patterns}::text[]);

-- name: by_scan
SELECT paper FROM keyword_index WHERE words LIKE ANY ({patterns}::text[]);

-- name: has_all
fragments @> {hashes}::integer[];

-- name: has_any
fragments && {hashes}::integer[];

-- name: collect
SELECT coalesce(array_agg(paper), ARRAY[]::integer[]) FROM ({matches}) AS match;

-- name: literal
SELECT coalesce(array_agg(key), ARRAY[]::integer[])
FROM ({papers}) AS paper JOIN texts ON digest = text
WHERE lower(title || E'\n' || abstract) LIKE ANY (
    ARRAY(SELECT lower(pattern) FROM unnest(%s::text[]) AS pattern)
);

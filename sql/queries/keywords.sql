-- name: changes
SELECT sequence, written, replace(stamp::text, '-', '') FROM corpus_changes ORDER BY sequence;

-- name: count_written
SELECT count(*) FROM papers WHERE changed BETWEEN %s AND %s;

-- name: texts_written
-- Replaced rows too, so that the index answers for any moment of the corpus's history.
SELECT key, changed, title, abstract
FROM paper_versions, text_of(text)
WHERE changed BETWEEN %s AND %s;

-- name: replaced_rows
SELECT coalesce(string_agg(int8send(changed << 31 | key), ''), '')
FROM former_papers WHERE replaced <= %s;

-- name: literal
SELECT coalesce(string_agg(int4send(key), ''), '')
FROM ({papers}) AS paper {texts}
WHERE lower(title || E'\n' || abstract) LIKE ANY (
    ARRAY(SELECT lower(pattern) FROM unnest(%s::text[]) AS pattern)
);

-- name: joined
-- The planner knows a root's size, and reads all texts in parallel if that is faster.
JOIN texts ON digest = text;

-- name: looked_up
CROSS JOIN text_of(text);

-- name: drawn_papers
-- Each paper's key and two random numbers: one orders the papers, and one is its priority in the
-- sample. Both come from its id, so they are the same in every database and on every day.
SELECT coalesce(string_agg(
    int4send(key) || substr(sha256(convert_to(%(order)s || id, 'UTF8')), 1, 8)
        || substr(sha256(convert_to(%(draw)s || id, 'UTF8')), 1, 8),
    ''
), '')
FROM ({papers}) AS paper;

-- name: ids
SELECT key, id FROM ({papers}) AS paper;

-- name: verdicts
SELECT key, {probability} FROM ({papers}) AS paper;

-- name: differences
-- The papers with a new text, and whether they are new to the scope altogether.
SELECT key, bool_and(is_now)
FROM (
    SELECT key, text, true AS is_now FROM ({now}) AS paper
    UNION ALL
    SELECT key, text, false FROM ({before}) AS paper
) AS version
GROUP BY key
HAVING bool_or(is_now) AND (bool_and(is_now) OR min(text::text) <> max(text::text));

-- name: earlier
SELECT set_id
FROM review_versions JOIN review_sets ON version = review_versions.id JOIN sets ON sets.id = set_id
WHERE review = %(review)s AND operation ? 'sweep' AND sets.sequence <= %(sequence)s
    AND details -> 'completeness' ->> 'series' = %(series)s
ORDER BY number DESC, set_id DESC
LIMIT 1;

-- name: load
SELECT id, key, operation, parents, sequence, count, rules, details, scores IS NOT NULL AS ranked
FROM sets WHERE {condition};

-- name: save_root
INSERT INTO sets (key, operation, parents, sequence, details, count, rules)
VALUES (%(key)s, %(operation)s, %(parents)s, %(sequence)s, %(details)s, %(count)s, %(rules)s)
ON CONFLICT (key) DO NOTHING;

-- name: save
INSERT INTO sets (key, operation, parents, sequence, details, count, members, scores)
SELECT %(key)s, %(operation)s, %(parents)s, %(sequence)s, %(details)s, count(*),
       coalesce(array_agg(key ORDER BY position), ARRAY[]::integer[]),
       CASE WHEN %(ranked)s THEN coalesce(array_agg(score ORDER BY position), ARRAY[]::float8[]) END
FROM ({members}) AS member
ON CONFLICT (key) DO NOTHING;

-- name: save_list
INSERT INTO sets (key, operation, parents, sequence, details, count, members, scores)
VALUES (%(key)s, %(operation)s, %(parents)s, %(sequence)s, %(details)s, %(count)s,
        %(members)b::integer[], %(scores)b::float8[])
ON CONFLICT (key) DO NOTHING;

-- name: packed_members
SELECT array_send(coalesce((SELECT members FROM sets WHERE id = %(set)s), pruned_set())),
       array_send((SELECT scores FROM sets WHERE id = %(set)s));

-- name: by_verdict
-- Rows of key, score and position.
SELECT key, NULL::float8 AS score, row_number() OVER (ORDER BY verdict DESC, id) AS position
FROM (SELECT key, id, {verdict} AS verdict FROM ({papers}) AS paper OFFSET 0) AS judged
WHERE {condition};

-- name: between
verdict >= {low}::float8 AND verdict < {high}::float8;

-- name: unjudged
verdict IS NULL;

-- name: count_among
SELECT count(*) FROM ({members}) AS member WHERE key = ANY (%s::integer[]);

-- name: places_among
SELECT key, position, score FROM ({members}) AS member WHERE key = ANY (%s::integer[]);

-- name: count_hits
count(*) FILTER (WHERE {verdict} >= {sure});

-- name: counts
ARRAY[{counts}]::bigint[];

-- name: label_counts
SELECT {counts} FROM ({papers}) AS paper;

-- name: probabilities_of
SELECT key, {probability} FROM unnest(%s::integer[]) AS wanted, paper_at(wanted, {sequence}) AS paper;

-- name: first_keys
SELECT key FROM ({members}) AS member ORDER BY position LIMIT %s;

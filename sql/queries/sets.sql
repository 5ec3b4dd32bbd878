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

-- Each of the following gives rows of key, score and position.

-- name: listed
SELECT * FROM unnest({keys}::integer[], {scores}::float8[]) WITH ORDINALITY AS listed (key, score, position);

-- name: union
SELECT DISTINCT key, NULL::float8 AS score, key AS position FROM ({operands}) AS member;

-- name: operand
SELECT key, score, position, {is_first} AS is_first FROM ({members}) AS member;

-- name: combine
-- Grouped, not joined: the planner cannot know an array's length, and may join two in a loop.
SELECT key, max(score) FILTER (WHERE is_first) AS score, max(position) FILTER (WHERE is_first) AS position
FROM ({operands}) AS member
GROUP BY key
HAVING count(*) = {occurrences} AND bool_or(is_first);

-- name: scoring_at_least
SELECT * FROM ({members}) AS member WHERE score >= {floor}::float8;

-- name: by_probability
SELECT key, NULL::float8 AS score, row_number() OVER (ORDER BY probability DESC, id) AS position
FROM (
    SELECT key, id, (
        SELECT probability FROM judgements WHERE question = {question} AND judgements.text = paper.text
    )
    FROM ({papers}) AS paper
    OFFSET 0
) AS judged
WHERE {condition};

-- name: between
probability >= {low}::float8 AND probability < {high}::float8;

-- name: unjudged
probability IS NULL;

-- name: count_among
SELECT count(*) FROM ({members}) AS member WHERE key = ANY (%s::integer[]);

-- name: label_counts
SELECT question, count(*)
FROM ({papers}) AS paper
CROSS JOIN LATERAL (
    SELECT question FROM judgements
    WHERE question = ANY (%s::integer[]) AND judgements.text = paper.text AND probability >= %s
    OFFSET 0
) AS hit
GROUP BY question;

-- name: first_keys
SELECT key FROM ({members}) AS member ORDER BY position LIMIT %s;

-- name: sample_keys
SELECT key FROM ({members}) AS member ORDER BY hashint4(key) LIMIT %s;

-- name: spread
SELECT year, categories[1], count(*) FROM ({papers}) AS paper GROUP BY 1, 2;

-- name: export
SELECT id, title, abstract, authors, categories, submitted, is_arxiv, doi, score,
       (SELECT probability FROM judgements WHERE question = %(screen)s AND judgements.text = paper.text),
       ARRAY(
           SELECT (SELECT probability FROM judgements WHERE question = label AND judgements.text = paper.text)
           FROM unnest(%(labels)s::integer[]) WITH ORDINALITY AS labels (label, place) ORDER BY place
       )
FROM (SELECT * FROM ({papers}) AS paper ORDER BY position) AS paper, text_of(text)
ORDER BY position;

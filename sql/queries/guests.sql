-- A guest is a former paper that left before sequence 0. No state of the corpus holds it, yet a
-- stored set can. Its key is negative, so it takes none of the corpus's.

-- name: add_texts
INSERT INTO texts (digest, title, abstract)
SELECT * FROM unnest(%b::uuid[], %b::text[], %b::text[]) ORDER BY 1
ON CONFLICT DO NOTHING;

-- name: add
INSERT INTO former_papers (key, year, changed, title_key, text, authority, is_arxiv, id,
                           categories, authors, replaced, removed)
SELECT (SELECT least(min(key), 0) FROM former_papers) - row_number() OVER (ORDER BY text),
       0, 0, 0, text, 0, false, text::text, ARRAY[]::text[], ARRAY[]::text[], 0, true
FROM (SELECT unnest(%b::uuid[]) EXCEPT SELECT text FROM former_papers WHERE key < 0) AS new (text);

-- name: keys
SELECT text, key FROM former_papers WHERE key < 0 AND text = ANY (%b::uuid[]);

-- name: store_vectors
-- Beside the queries' vectors, which also belong to a text that no index holds.
INSERT INTO query_vectors
SELECT %s, digest, vector FROM unnest(%b::text[], %b::bytea[]) AS given (digest, vector) ORDER BY 2
ON CONFLICT DO NOTHING;

-- name: probabilities
SELECT text, probability FROM judgements WHERE question = %s AND text = ANY (%b::uuid[]);

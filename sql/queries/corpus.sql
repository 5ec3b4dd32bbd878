-- name: state
SELECT sequence, papers, last_key FROM corpus_state;

-- name: lock_state
SELECT sequence, papers, last_key FROM corpus_state FOR UPDATE;

-- name: advance_state
WITH advanced AS (
    UPDATE corpus_state
    SET sequence = sequence + 1, papers = papers + %(written)s - %(retired)s, last_key = %(last_key)s
    RETURNING sequence
)
INSERT INTO corpus_changes (sequence, written) SELECT sequence, %(written)s FROM advanced;

-- name: possible_duplicates
-- In the order of Record's fields, after the key and the id.
SELECT key, id, title, abstract, CASE WHEN is_arxiv THEN id END, doi, source_id, authors,
       categories, submitted, announced, modified, comments, journal_ref, withdrawn, authority
FROM (
    SELECT key FROM papers WHERE id = ANY (%(ids)b::text[])
    UNION SELECT key FROM papers WHERE doi = ANY (%(dois)b::text[]) AND doi <> ''
    UNION SELECT key FROM papers WHERE title_key = ANY (%(title_keys)b::bigint[])
) AS found
CROSS JOIN LATERAL (SELECT * FROM papers WHERE key = found.key OFFSET 0) AS paper (paper_key)
CROSS JOIN text_of(text)
ORDER BY key;

-- name: id_is_taken
SELECT EXISTS (SELECT FROM papers WHERE id = %s);

-- name: stored_texts
SELECT digest FROM texts WHERE digest = ANY (%b::uuid[]);

-- name: copy_texts
COPY texts (digest, title, abstract) FROM STDIN (FORMAT binary);

-- name: copy_papers
COPY papers (key, changed, id, title_key, text, is_arxiv, doi, source_id, authors, categories,
             submitted, announced, modified, comments, journal_ref, withdrawn, has_code, authority)
FROM STDIN (FORMAT binary);

-- name: retire_papers
WITH retired AS (DELETE FROM papers WHERE key = ANY (%(keys)s::integer[]) RETURNING *)
INSERT INTO former_papers SELECT *, %(sequence)s, %(removed)s FROM retired;

-- name: touch_papers
-- These two columns decide no set, so the corpus keeps its sequence.
UPDATE papers SET modified = touched.modified, authority = touched.authority
FROM unnest(%s::integer[], %s::date[], %s::smallint[]) AS touched (key, modified, authority)
WHERE papers.key = touched.key;

-- name: find_papers
-- A paper's own id wins over a DOI, and that over an id that some file gave it.
SELECT wanted, (
    SELECT key FROM (
        SELECT key, 1 AS rank FROM papers_at({sequence}) WHERE id = wanted
        UNION ALL SELECT key, 2 FROM papers_at({sequence}) WHERE doi = wanted AND doi <> ''
        UNION ALL SELECT key, 3 FROM papers_at({sequence}) WHERE source_id = wanted
    ) AS found ORDER BY rank, key LIMIT 1
)
FROM unnest(%s::text[]) AS wanted;

-- name: papers_by_year
SELECT year, count(*) FROM papers GROUP BY year ORDER BY year;

-- name: last_added
SELECT key FROM papers ORDER BY key DESC LIMIT %s;

-- name: last_of_year
SELECT key FROM papers WHERE year = %s ORDER BY announced DESC LIMIT %s;

-- name: briefs
SELECT key, id, title, abstract, submitted, text
FROM unnest(%b::integer[]) WITH ORDINALITY AS wanted (paper, position),
     paper_at(paper, {sequence}), text_of(text)
ORDER BY position;

-- name: removed
SELECT coalesce(string_agg(int4send(key), ''), '') FROM former_papers
WHERE removed AND key > 0 AND replaced <= %s;

-- name: rewritten
SELECT key FROM former_papers WHERE key = ANY (%s::integer[]) AND replaced > %s AND replaced <= %s;

-- name: analyze
ANALYZE papers, texts;

-- name: snapshot
SELECT id, title, abstract, authors, categories, submitted, doi, comments, journal_ref, withdrawn,
       announced, modified, authority, halfvec_send(embedding)
FROM papers
CROSS JOIN text_of(papers.text)
LEFT JOIN vectors
    ON model = %(model)s AND vectors.year = %(year)s AND paper = key AND vectors.text = papers.text
WHERE papers.year = %(year)s
ORDER BY key;

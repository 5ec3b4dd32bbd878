-- name: names
SELECT id, CASE WHEN is_arxiv THEN id END, nullif(doi, '')
FROM unnest(%s::integer[]) AS wanted (paper), paper_at(paper, {sequence})
ORDER BY id;

-- name: fresh_lengths
-- Only a whole list of references is settled. Any other may be waiting for the service to catch up.
SELECT paper, jsonb_array_length(neighbours) FROM citation_lists
WHERE service = %(service)s AND direction = %(direction)s AND paper = ANY (%(papers)s::text[])
  AND fetched_at > now() - CASE
      WHEN direction = 'references' AND state = 'listed' AND missing = 0 AND neighbours <> '[]'
      THEN %(settled)s ELSE %(changing)s END;

-- name: lists
SELECT paper, state, neighbours, unresolved, missing FROM citation_lists
WHERE service = %(service)s AND direction = %(direction)s AND paper = ANY (%(papers)s::text[]);

-- name: save_list
INSERT INTO citation_lists AS old (service, direction, paper, state, neighbours, unresolved, missing)
VALUES (%(service)s, %(direction)s, %(paper)s, %(state)s, %(neighbours)s, %(unresolved)s, %(missing)s)
ON CONFLICT (service, direction, paper) DO UPDATE
SET state = excluded.state, unresolved = excluded.unresolved, missing = excluded.missing,
    fetched_at = now(),
    neighbours = (
        SELECT coalesce(jsonb_agg(DISTINCT neighbour), '[]')
        FROM jsonb_array_elements(old.neighbours || excluded.neighbours) AS neighbour
    );

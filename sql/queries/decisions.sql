-- name: subject
INSERT INTO decided_sets (review, name) VALUES (%s, %s)
ON CONFLICT (review, name) DO UPDATE SET name = excluded.name
RETURNING id;

-- name: latest
SELECT name, subject, max(decisions.id)
FROM decided_sets JOIN decisions ON subject = decided_sets.id
WHERE review = %s
GROUP BY name, subject ORDER BY name;

-- name: rename
UPDATE decided_sets SET name = %(new)s
WHERE review = %(review)s AND name = %(old)s
  AND NOT EXISTS (SELECT FROM decided_sets WHERE review = %(review)s AND name = %(new)s);

-- name: follow_merges
-- A paper that was merged into another hands its decisions on, unless that one has its own.
INSERT INTO decisions (subject, paper, label, include, note, decided_by, decided_at)
SELECT DISTINCT ON (subject, heir.key, label)
       subject, heir.key, label, include, note, decided_by, decided_at
FROM decided_sets
CROSS JOIN decisions_at(decided_sets.id, 9223372036854775807) AS decision
JOIN former_papers AS gone ON gone.key = paper AND removed
CROSS JOIN LATERAL (
    SELECT key FROM papers
    WHERE id = gone.id OR (doi = gone.doi AND doi <> '') OR source_id = gone.source_id
    ORDER BY key LIMIT 1
) AS heir
WHERE review = %s AND NOT EXISTS (
    SELECT FROM decisions AS own
    WHERE (own.subject, own.paper, own.label) = (decision.subject, heir.key, decision.label)
)
ORDER BY subject, heir.key, label, decision.id DESC;

-- name: record
-- Only what differs from the standing decision. A NULL note keeps that of an unchanged one.
INSERT INTO decisions (subject, paper, label, include, note, decided_by)
SELECT %(subject)s, paper, label, given.include, coalesce(given.note, ''), %(user)s
FROM unnest(%(papers)s::integer[], %(labels)s::text[], %(includes)s::boolean[], %(notes)s::text[])
    AS given (paper, label, include, note)
LEFT JOIN decisions_at(%(subject)s, 9223372036854775807) AS standing USING (paper, label)
WHERE given.include IS DISTINCT FROM standing.include OR given.note <> standing.note;

-- name: standing
SELECT decision.paper AS key, named.id, title, nullif(label, '') AS label,
       CASE WHEN include THEN 'include' ELSE 'exclude' END AS decision, note, decided_by, decided_at
FROM decisions_at(%(subject)s, %(through)s) AS decision,
     paper_at(decision.paper, %(sequence)s) AS named, text_of(text)
ORDER BY decision.id;

-- name: with_included
-- A pool, and the papers outside it that a person included.
SELECT key, id, text FROM ({papers}) AS paper
UNION
SELECT key, named.id, text
FROM decisions_at({subject}, {through}) AS decision, paper_at(decision.paper, {sequence}) AS named
WHERE include AND label = '' AND (NOT removed OR replaced > {sequence});

-- name: probability
(SELECT probability FROM judgements WHERE question = {question} AND judgements.text = paper.text);

-- name: verdict
-- A decision stands beyond either end of the probabilities.
coalesce((
    SELECT CASE include WHEN true THEN {included} WHEN false THEN {excluded} END FROM decisions
    WHERE subject = {subject} AND decisions.paper = paper.key AND label = {label}
      AND decisions.id <= {through}
    ORDER BY decisions.id DESC LIMIT 1
), {probability});

-- name: most_doubtful
-- Papers without an answer first, then those nearest to even odds.
SELECT key, probability
FROM (SELECT key, id, {verdict} AS probability FROM ({papers}) AS paper OFFSET 0) AS judged
WHERE probability IS NULL OR probability BETWEEN 0 AND 1
ORDER BY abs(probability - 0.5) NULLS FIRST, id
LIMIT %s;

-- name: draw_audit
INSERT INTO audits (subject, screening, rejected, papers)
SELECT %(subject)s, %(screening)s, count(*), (array_agg(key ORDER BY random()))[:%(most)s]
FROM ({papers}) AS paper WHERE {probability} < %(threshold)s
HAVING count(*) > 0
ON CONFLICT DO NOTHING;

-- name: audit
SELECT rejected, papers FROM audits WHERE subject = %s AND screening = %s;

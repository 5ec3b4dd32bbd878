-- name: root_papers
SELECT *, NULL::float8 AS score, key::bigint AS position FROM papers_at({sequence}) WHERE {rules};

-- name: stored_papers
SELECT paper.*, score, position
FROM ({members}) AS member, paper_at(member.key, {sequence}) AS paper
WHERE {rules};

-- name: stored_members
SELECT member.key, member.score, member.position
FROM unnest(
    coalesce((SELECT members FROM sets WHERE id = {set}), pruned_set()),
    (SELECT scores FROM sets WHERE id = {set})
) WITH ORDINALITY AS member (key, score, position);

-- name: stored_papers_in_any_order
-- One pass over the index, several times as fast as a look-up for each.
SELECT * FROM paper_versions
WHERE key = ANY (coalesce((SELECT members FROM sets WHERE id = {set}), (SELECT pruned_set())))
  AND changed <= {sequence} AND (replaced IS NULL OR replaced > {sequence} OR removed) AND {rules};

-- name: members_of
SELECT key, score, position FROM ({papers}) AS paper;

-- name: count
SELECT count(*) FROM ({members}) AS member;

-- name: packed_keys
SELECT coalesce(string_agg(int4send(key), ''), '') FROM ({members}) AS member;

-- name: sift
SELECT coalesce(string_agg(int4send(key), '') FILTER (WHERE {passes}), ''), ARRAY[{counts}]::bigint[]
FROM ({papers}) AS paper;

-- name: count_passing
count(*) FILTER (WHERE {rule});

-- name: count_undecided
-- Papers whose missing field decides whether they pass.
count(*) FILTER (WHERE ({undecided}) IS NULL AND ({others}) IS NOT false);

-- A rule is NULL for a paper whose source did not give the field.

-- name: rule_since
submitted >= {value}::date;

-- name: rule_until
submitted <= {value}::date;

-- name: rule_announced
announced = {value}::date;

-- name: rule_bare_year
-- A bare year is stored as its first day, and gives no day of announcement.
year = extract(year FROM {value}::date) AND submitted = {value}::date AND announced IS NULL;

-- name: rule_categories
nullif(categories, ARRAY[]::text[]) && {value}::text[];

-- name: rule_code
has_code;

-- name: rule_doi
doi <> '';

-- name: rule_journal_ref
journal_ref <> '';

-- name: rule_withdrawn
withdrawn;

-- name: rule_not_withdrawn
withdrawn IS NOT true;

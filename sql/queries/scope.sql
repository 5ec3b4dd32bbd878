-- name: root_papers
SELECT *, NULL::float8 AS score, key::bigint AS position FROM papers_at({sequence}) WHERE {rules};

-- name: stored_papers
SELECT paper.*, score, position
FROM ({members}) AS member, paper_at(member.key, {sequence}) AS paper
WHERE {rules};

-- name: stored_members
SELECT member.key, member.score, member.position
FROM sets, unnest(members, scores) WITH ORDINALITY AS member (key, score, position)
WHERE id = {set};

-- name: members_of
SELECT key, score, position FROM ({papers}) AS paper;

-- name: count
SELECT count(*) FROM ({members}) AS member;

-- name: packed_keys
SELECT coalesce(string_agg(int4send(key), ''), '') FROM ({members}) AS member;

-- name: count_undecided
-- Papers whose missing field decides whether they pass.
SELECT count(*) FROM ({papers}) AS paper WHERE ({undecided}) IS NULL AND ({others}) IS NOT false;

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

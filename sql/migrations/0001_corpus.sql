CREATE SCHEMA IF NOT EXISTS litsieve;
-- Dagster keeps its runs and events here, so one database and one account serve both.
CREATE SCHEMA IF NOT EXISTS litsieve_dagster;

CREATE TABLE migrations (
    number integer PRIMARY KEY,
    name text NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- One row. Every transaction that changes papers locks it and raises the sequence.
CREATE TABLE corpus_state (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    sequence bigint NOT NULL DEFAULT 0,
    papers integer NOT NULL DEFAULT 0,
    last_key integer NOT NULL DEFAULT 0
);
INSERT INTO corpus_state DEFAULT VALUES;

-- One row per sequence: how many rows of papers it wrote, and a name that no other database has.
CREATE TABLE corpus_changes (
    sequence bigint PRIMARY KEY,
    written integer NOT NULL,
    stamp uuid NOT NULL DEFAULT gen_random_uuid()
);

-- Append-only, and named by a hash of the content. Vectors and judgements refer to that name.
CREATE TABLE texts (
    digest uuid PRIMARY KEY,
    title text NOT NULL,
    abstract text NOT NULL
) WITH (toast_tuple_target = 8160);

-- NULL means that no source said; an empty text, that there is none.
CREATE TABLE papers (
    key integer PRIMARY KEY,
    -- 0 stands for undated.
    year integer GENERATED ALWAYS AS (coalesce(extract(year FROM submitted), 0)) STORED,
    -- The sequence at which this row was written.
    changed bigint NOT NULL,
    -- A hash of the folded title, to find duplicates.
    title_key bigint NOT NULL,
    text uuid NOT NULL,
    submitted date,
    announced date,
    modified date,
    authority smallint NOT NULL,
    withdrawn boolean,
    has_code boolean,
    is_arxiv boolean NOT NULL,
    -- The arXiv id, else the file's own id, else the DOI, else one made from the text.
    id text COLLATE "C" NOT NULL UNIQUE,
    categories text[] NOT NULL,
    doi text COLLATE "C",
    source_id text COLLATE "C",
    journal_ref text,
    comments text,
    authors text[] NOT NULL
);
CREATE INDEX ON papers (changed);
CREATE INDEX ON papers (title_key);
CREATE INDEX ON papers (year, announced);
CREATE INDEX ON papers (doi) WHERE doi <> '';
CREATE INDEX ON papers (source_id) WHERE source_id IS NOT NULL;

-- What a row of papers held before it was changed or removed.
CREATE TABLE former_papers (
    LIKE papers,
    replaced bigint NOT NULL,
    removed boolean NOT NULL,
    PRIMARY KEY (key, replaced)
);
CREATE INDEX ON former_papers (changed);
CREATE INDEX ON former_papers (replaced);

-- Every version of every paper. A current one has no end.
CREATE VIEW paper_versions AS
SELECT *, NULL::bigint AS replaced, false AS removed FROM papers
UNION ALL
SELECT * FROM former_papers;

-- The corpus as it was at a sequence.
CREATE FUNCTION papers_at(sequence bigint) RETURNS SETOF paper_versions LANGUAGE sql STABLE AS $$
    SELECT * FROM paper_versions WHERE changed <= sequence AND (replaced IS NULL OR replaced > sequence)
$$;

-- Join these two laterally. Their LIMIT keeps each call an index look-up: the planner cannot
-- know how many papers an array holds, and would often read the whole corpus.

-- One paper as it was at a sequence, or as it last was if it had left the corpus by then.
CREATE FUNCTION paper_at(paper integer, sequence bigint) RETURNS SETOF paper_versions
LANGUAGE sql STABLE AS $$
    SELECT * FROM paper_versions
    WHERE key = paper AND changed <= sequence AND (replaced IS NULL OR replaced > sequence OR removed)
    LIMIT 1
$$;

CREATE FUNCTION text_of(wanted uuid) RETURNS TABLE (title text, abstract text) LANGUAGE sql STABLE AS $$
    SELECT title, abstract FROM texts WHERE digest = wanted LIMIT 1
$$;

-- One pass through a set's list. A finished pass means that the corpus holds every paper of
-- the set that was first submitted from `since` on, as arXiv had it on `covers_through`.
CREATE TABLE harvests (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    oai_set text NOT NULL,
    since date NOT NULL,
    -- The datestamp from which to ask when there is no usable token.
    restart_from date NOT NULL,
    token text,
    token_expires timestamptz,
    covers_through date,
    finished boolean NOT NULL DEFAULT false
);

CREATE UNLOGGED TABLE rate_limits (
    name text PRIMARY KEY,
    free_at timestamptz NOT NULL,
    last_cost interval NOT NULL
);

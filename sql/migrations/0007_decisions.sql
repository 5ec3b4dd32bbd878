-- A screen or classification that people decide on. It outlives its review, as judgements do.
CREATE TABLE decided_sets (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    review text NOT NULL,
    name text NOT NULL,
    UNIQUE (review, name)
);

-- Append-only. The latest row on a paper and label counts, and NULL withdraws a decision.
CREATE TABLE decisions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    subject integer NOT NULL REFERENCES decided_sets,
    paper integer NOT NULL,
    -- Empty for a screen.
    label text NOT NULL,
    include boolean,
    note text NOT NULL,
    decided_by text NOT NULL,
    decided_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON decisions (subject, paper, label, id);

CREATE FUNCTION decisions_at(wanted integer, through bigint) RETURNS SETOF decisions
LANGUAGE sql STABLE AS $$
    SELECT * FROM (
        SELECT DISTINCT ON (paper, label) * FROM decisions
        WHERE subject = wanted AND id <= through
        ORDER BY paper, label, id DESC
    ) AS latest
    WHERE include IS NOT NULL
$$;

-- The papers that a judge had rejected, in random order, for a person to check from the top.
CREATE TABLE audits (
    subject integer NOT NULL REFERENCES decided_sets,
    -- A hash of criterion, threshold and judge.
    screening text NOT NULL,
    rejected integer NOT NULL,
    papers integer[] NOT NULL,
    PRIMARY KEY (subject, screening)
);

ALTER TABLE review_versions
    -- The decisions that it follows: {set: [subject, last decision]}.
    ADD decided jsonb NOT NULL DEFAULT '{}',
    -- Its entry in the digest, once that has been written.
    ADD changes jsonb;

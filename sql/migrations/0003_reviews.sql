-- A piece of a long job. Its lease is an advisory lock, which ends with the worker.
CREATE TABLE batches (
    key text PRIMARY KEY,
    job text NOT NULL,
    kind text NOT NULL,
    payload jsonb NOT NULL,
    done boolean NOT NULL DEFAULT false,
    announced boolean NOT NULL DEFAULT false,
    attempts integer NOT NULL DEFAULT 0,
    result bytea STORAGE EXTERNAL,
    summary jsonb NOT NULL DEFAULT '{}',
    touched_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON batches (job);

-- The digest covers all that decides an answer, apart from the paper's text.
CREATE TABLE questions (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest text NOT NULL UNIQUE,
    judge text NOT NULL,
    model text NOT NULL,
    wording jsonb NOT NULL
);

CREATE TABLE judgements (
    text uuid NOT NULL,
    probability float8 NOT NULL CHECK (probability BETWEEN 0 AND 1),
    question integer NOT NULL,
    -- The version that answered, which an alias does not tell.
    answered_by text NOT NULL,
    PRIMARY KEY (question, text)
);

-- Immutable. A root has rules and no members.
CREATE TABLE sets (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key text NOT NULL UNIQUE,
    operation jsonb NOT NULL,
    parents integer[] NOT NULL,
    sequence bigint NOT NULL,
    count integer NOT NULL,
    rules jsonb,
    members integer[] STORAGE EXTERNAL,
    scores float8[] STORAGE EXTERNAL,
    -- Not jsonb, which would lose the order of the labels.
    details json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    CHECK ((rules IS NULL) <> (members IS NULL))
);
ALTER TABLE sets ALTER members SET STATISTICS 0, ALTER scores SET STATISTICS 0;

CREATE TABLE reviews (
    name text PRIMARY KEY,
    judge text NOT NULL,
    judge_model text
);

CREATE TABLE review_versions (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    review text NOT NULL REFERENCES reviews ON DELETE CASCADE,
    number integer NOT NULL,
    source text NOT NULL,
    -- Where the review file lay, for the files that it names. NULL for pasted YAML.
    folder text,
    -- What each of those files held: {path: {papers, notes}}.
    files jsonb NOT NULL,
    sequence bigint NOT NULL,
    judge text NOT NULL,
    judge_model text,
    -- A hash of all that decides the version's sets.
    fingerprint text NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    UNIQUE (review, number)
);

CREATE TABLE review_sets (
    version integer NOT NULL REFERENCES review_versions ON DELETE CASCADE,
    name text NOT NULL,
    set_id integer NOT NULL REFERENCES sets,
    PRIMARY KEY (version, name)
);

-- The similarity at which a review's semantic channel was cut when it first ran.
CREATE TABLE similarity_cuts (
    review text NOT NULL REFERENCES reviews ON DELETE CASCADE,
    channel text NOT NULL,
    similarity float8 NOT NULL,
    -- The ranking that was cut, and how many papers that kept.
    ranking text NOT NULL,
    count integer NOT NULL,
    -- The ranking had fewer papers than were asked for, so later runs may lower the cut.
    short boolean NOT NULL,
    PRIMARY KEY (review, channel)
);

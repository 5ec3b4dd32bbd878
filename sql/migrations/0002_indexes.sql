CREATE TABLE embedding_models (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    -- Known from the first vector on.
    dimensions integer,
    in_service boolean NOT NULL,
    -- Vectors of papers changed up to this sequence have been dropped or moved.
    reconciled bigint NOT NULL
);
CREATE UNIQUE INDEX ON embedding_models (in_service) WHERE in_service;

-- Each is mirrored by a file named after its version, which every change renews.
CREATE TABLE shards (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    model integer NOT NULL REFERENCES embedding_models ON DELETE CASCADE,
    year integer NOT NULL,
    size integer NOT NULL DEFAULT 0,
    version uuid NOT NULL DEFAULT gen_random_uuid()
);

-- int8 values, which halfvec holds exactly. One partition, and one HNSW graph, per model and year.
CREATE TABLE vectors (
    model integer NOT NULL,
    year integer NOT NULL,
    paper integer NOT NULL,
    shard integer NOT NULL,
    text uuid NOT NULL,
    embedding halfvec STORAGE PLAIN NOT NULL,
    PRIMARY KEY (paper, model, year)
) PARTITION BY RANGE (model, year);
CREATE INDEX ON vectors (shard);

-- Kept so that a query gives the same ranking tomorrow, without loading a model.
CREATE TABLE query_vectors (
    model integer NOT NULL REFERENCES embedding_models ON DELETE CASCADE,
    digest text NOT NULL,
    vector bytea NOT NULL,
    PRIMARY KEY (model, digest)
);

-- The top of a ranking, shared by probes and sets.
CREATE TABLE rankings (
    key text PRIMARY KEY,
    papers bytea STORAGE EXTERNAL NOT NULL,
    scores bytea STORAGE EXTERNAL NOT NULL,
    -- Every paper that scores this much or more is listed.
    complete_down_to float8 NOT NULL,
    unembedded integer NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

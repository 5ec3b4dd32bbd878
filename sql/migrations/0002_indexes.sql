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

-- The folded title and abstract, and their hashed fragments. The GIN index on the fragments,
-- keyword_fragments, is made after loading.
CREATE TABLE keyword_index (
    paper integer PRIMARY KEY,
    text uuid NOT NULL,
    words text STORAGE MAIN COLLATE "C" NOT NULL,
    fragments integer[] STORAGE EXTERNAL NOT NULL
) WITH (toast_tuple_target = 8160);
ALTER TABLE keyword_index ALTER fragments SET STATISTICS 0, ALTER words SET STATISTICS 0;

-- Every word seen, to expand a trailing *.
CREATE TABLE vocabulary (word text COLLATE "C" PRIMARY KEY);

-- One row: papers changed up to this sequence are all in keyword_index.
CREATE TABLE keyword_state (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    indexed bigint NOT NULL DEFAULT 0
);
INSERT INTO keyword_state DEFAULT VALUES;

-- The top of a ranking, shared by probes and sets.
CREATE TABLE rankings (
    key text PRIMARY KEY,
    papers bytea STORAGE EXTERNAL NOT NULL,
    scores bytea STORAGE EXTERNAL NOT NULL,
    -- Every paper that scores this much or more is listed.
    complete_down_to float8 NOT NULL,
    unembedded integer NOT NULL,
    method text NOT NULL,
    reason text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

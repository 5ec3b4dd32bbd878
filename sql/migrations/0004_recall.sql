-- Vectors of texts that have been replaced, so that an earlier state of the corpus can be ranked.
CREATE TABLE former_vectors (
    model integer NOT NULL REFERENCES embedding_models ON DELETE CASCADE,
    text uuid NOT NULL,
    vector bytea NOT NULL,
    PRIMARY KEY (model, text)
);

-- What a ranking cost, for the planner: its method, and the seconds per unit of that method's work.
ALTER TABLE rankings ADD method text, ADD unit_seconds float8;
CREATE INDEX ON rankings (method, created_at) WHERE unit_seconds IS NOT NULL;

-- A set that was pruned under its reader is an error, never an empty list.
CREATE FUNCTION pruned_set() RETURNS integer[] LANGUAGE plpgsql PARALLEL SAFE AS $$
BEGIN
    RAISE no_data_found USING MESSAGE = 'That set has been pruned. Make it again.';
END
$$;

-- What a citation service has said about one paper's references or citers.
CREATE TABLE citation_lists (
    service text NOT NULL,
    direction text NOT NULL CHECK (direction IN ('references', 'citers')),
    -- The paper's id in the corpus.
    paper text COLLATE "C" NOT NULL,
    state text NOT NULL CHECK (state IN ('listed', 'withheld', 'unknown')),
    -- Each is [the service's id, arXiv id, DOI]. Asking again adds to them, and removes none.
    neighbours jsonb NOT NULL,
    -- Entries that the service could not match to a paper.
    unresolved integer NOT NULL,
    -- How far the list falls short of the service's own count.
    missing integer NOT NULL,
    fetched_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (service, direction, paper)
);

# Every setting, at its default. Override one in $LITSIEVE_HOME/config.yaml, or as a variable:
# LITSIEVE_ and its name in capitals.

# A PostgreSQL with pgvector, such as postgresql://me@localhost/papers. Empty: the managed server.
database_url:

oai_url: https://oaipmh.arxiv.org/oai
# Seconds between requests. Against arxiv.org, less than 3 counts as 3.
oai_delay: 3
# What a first harvest fetches when it is given no set or date.
harvest_set: cs
harvest_since: 2020-01-01

# The model of a new corpus: any sentence-transformers name or folder, or pplx-embed-v1-0.6b.
embedding_model: sentence-transformers/all-MiniLM-L6-v2

# The judge of a new review: local or systemone.
judge: local
# The account's quota, shared by every process that uses this database.
judge_requests_per_second: 20
judge_tokens_per_second: 250000
# Requests in flight per process.
judge_concurrency: 16
# Screening packs up to this many papers into a request. Published tests reach no further than 10.
judge_papers_per_request: 10

# The port of Dagster's UI, on 127.0.0.1. Empty: 3000 if it is free, else any free port.
port:

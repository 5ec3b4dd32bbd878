"""The sweep: a search that learns from the judge, then a random sample of what it left."""

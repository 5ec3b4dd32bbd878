"""Approximate recall: each year's graph proposes candidates, for the exact scorer to rank."""

import numpy as np
import psycopg
from psycopg import sql

from litsieve.corpus.membership import Membership
from litsieve.embedding.inventory import partition_name
from litsieve.embedding.providers import Vectors
from litsieve.recall.embedded import EmbeddedScope
from litsieve.recall.graphs import has_graph
from litsieve.recall.planner import Walk
from litsieve.store.arrays import unpack_integers
from litsieve.store.queries import query


class NoWalkError(Exception):
    """The graphs cannot serve. Its message says why."""


def walk_graphs(
    embedded: EmbeddedScope, vector: Vectors, k: int, walk: Walk, seconds: float
) -> Membership:
    """The candidates in scope, of which each year gives at least `k` or all that it has."""
    database, model = embedded.database, embedded.model
    if not all(has_graph(database, model, year) for year in embedded.sizes):
        raise NoWalkError("a year has no graph yet")
    walks = sql.SQL(" UNION ALL ").join(
        query(
            "recall.walk_graph",
            year=sql.Literal(year),
            partition=sql.Identifier(partition_name(model, year)),
            dimensions=sql.Literal(model.dimensions),
        )
        for year in embedded.sizes
    )
    with database.transaction():
        database.run("recall.widen_search", [walk.width, round(seconds * 1000)])
        wanted = {"vector": str(vector.tolist()), "limit": walk.candidates}
        try:
            found = database.mapping(walks, wanted)
        except psycopg.errors.QueryCanceled:
            raise NoWalkError("the graphs took too long") from None
    candidates = []
    for year, size in embedded.sizes.items():
        papers = unpack_integers(found[year])
        candidates.append(papers[embedded.in_shards.holds(papers)])
        if len(papers) < size and len(candidates[-1]) < k:
            raise NoWalkError("a graph returned too few papers")
    return Membership.of(np.concatenate(candidates))

"""Approximate recall: each year's graph proposes candidates, and the exact scorer ranks them."""

from collections.abc import Mapping

import numpy as np
from psycopg import sql

from litsieve.embedding.inventory import partition_name
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.recall.exact import Membership
from litsieve.recall.planner import search_width
from litsieve.recall.similarity import Keys, Scores, cosines, norms
from litsieve.store.database import Database
from litsieve.store.queries import query


def walk_graphs(
    database: Database,
    model: Model,
    sizes: Mapping[int, int],
    members: Membership,
    vector: Vectors,
    k: int,
) -> list[tuple[Keys, Scores]] | None:
    """Each year's scored candidates. None if some year gave fewer than it could have needed."""
    candidates = []
    with database.transaction():
        database.run("recall.widen_search", [search_width(k)])
        for year, size in sizes.items():
            walk = query(
                "recall.walk_graph",
                partition=sql.Identifier(partition_name(model, year)),
                dimensions=sql.Literal(model.dimensions),
            )
            found = database.mapping(walk, [str(vector.tolist()), search_width(k)])
            papers = np.fromiter(found, dtype=np.int32)
            rows = members.rows_in(papers)
            if len(found) < size and len(papers[rows]) < k:
                return None
            if len(papers[rows]):
                vectors = decode_halfvecs(list(found.values()))[rows]
                candidates.append((papers[rows], cosines(vector[None], vectors, norms(vectors))[0]))
    return candidates

"""Building one HNSW graph per year."""

from collections.abc import Sequence

from psycopg import sql

from litsieve.embedding.inventory import graph_name, partition_name, vectors_by_year
from litsieve.embedding.models import Model
from litsieve.store.database import Database
from litsieve.store.index_builds import IndexBuild, build_indexes
from litsieve.store.migrations import pgvector_version
from litsieve.store.queries import query

_MOST_DIMENSIONS = 4_000
_GRAPH_BYTES_PER_VECTOR = 1_200
_MOST_MEMORY_MB = 1_024


def years_without_graph(database: Database, model: Model) -> list[int]:
    if (model.dimensions or 0) > _MOST_DIMENSIONS:
        return []
    return [
        year
        for year, size in sorted(vectors_by_year(database, model).items())
        if size and not has_graph(database, model, year)
    ]


def has_graph(database: Database, model: Model, year: int) -> bool:
    return bool(database.value("store.index_exists", [graph_name(model, year)]))


def build_graphs(database: Database, model: Model, years: Sequence[int] | None = None) -> list[int]:
    """The years whose graph was built. An existing graph takes in each new vector by itself."""
    with database.lock("graphs", "Waiting for another process to build the graphs."):
        missing = [y for y in years_without_graph(database, model) if years is None or y in years]
        sizes = vectors_by_year(database, model)
        with database.connection() as connection:
            # Before 0.8.2 a parallel build could overflow a buffer; years then run side by side.
            parallel = pgvector_version(connection) >= (0, 8, 2)
        builds = [_build(model, year, sizes[year]) for year in missing]
        build_indexes(database, "Building HNSW graphs", builds, parallel)
    return missing


def _build(model: Model, year: int, size: int) -> IndexBuild:
    statement = query(
        "recall.build_graph",
        graph=sql.Identifier(graph_name(model, year)),
        partition=sql.Identifier(partition_name(model, year)),
        dimensions=sql.Literal(model.dimensions),
    )
    # A build slows sharply once the graph outgrows its memory.
    needed_mb = size * (2 * (model.dimensions or 0) + _GRAPH_BYTES_PER_VECTOR) // 2**20
    return IndexBuild(statement, size, min(needed_mb + 32, _MOST_MEMORY_MB))

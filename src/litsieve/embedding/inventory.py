"""What vectors are stored, without reading any."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from litsieve.embedding.models import Model, all_models
from litsieve.store.database import Database


@dataclass(frozen=True)
class Shard:
    key: int
    year: int
    size: int
    version: UUID


def partition_name(model: Model, year: int) -> str:
    return f"vectors_{model.key}_{year}"


def graph_name(model: Model, year: int) -> str:
    return f"{partition_name(model, year)}_graph"


def list_shards(database: Database, model: Model) -> list[Shard]:
    return database.objects(Shard, "vectors.shards", [model.key])


def vectors_by_year(database: Database, model: Model) -> Counter[int]:
    counts: Counter[int] = Counter()
    for shard in list_shards(database, model):
        counts[shard.year] += shard.size
    return counts


def reconcile(database: Database) -> None:
    """Makes every stored vector belong to its paper's present text and year."""
    for model in all_models(database):
        if database.value("vectors.has_changes", [model.reconciled]):
            # Seldom needed, and slow to import.
            from litsieve.embedding.vectors import drop_outdated

            drop_outdated(database, model)

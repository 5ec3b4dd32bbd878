"""Vector shards as memory-mapped files, each named after its version in the database."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from litsieve.embedding.inventory import Shard, list_shards
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.errors import ServiceError
from litsieve.progress import progress
from litsieve.recall.cache_files import keep_only, read_arrays, write_arrays
from litsieve.recall.similarity import Keys, Scores, norms
from litsieve.store.database import Database


class ShardChangedError(ServiceError):
    def __init__(self) -> None:
        super().__init__("Vectors changed while they were being ranked. Run the review again.")


@dataclass(frozen=True)
class ShardFile:
    papers: Keys
    norms: Scores
    vectors: Vectors


def open_shard(database: Database, model: Model, shard: Shard, recheck: bool = False) -> ShardFile:
    """Rebuilds the file if it is stale, missing or damaged."""
    path = _path(database, shard)
    if arrays := read_arrays(path, recheck):
        return ShardFile(**arrays)
    with database.snapshot():
        if database.value("vectors.shard_version", [shard.key]) != shard.version:
            raise ShardChangedError
        rows = database.mapping("vectors.shard_rows", [model.key, shard.year, shard.key])
    vectors = decode_halfvecs(list(rows.values()))
    content = ShardFile(np.fromiter(rows, dtype=np.int32), norms(vectors), vectors)
    write_arrays(path, vars(content))
    _clear_outdated(database, model)
    return content


def refresh_shards(database: Database, model: Model) -> None:
    """Makes the folder mirror the database."""
    shards = [shard for shard in list_shards(database, model) if shard.size]
    with progress("Writing shards", sum(shard.size for shard in shards)) as bar:
        for shard in shards:
            with suppress(ShardChangedError):
                open_shard(database, model, shard, recheck=True)
            bar.update(shard.size)
    _clear_outdated(database, model)


def _clear_outdated(database: Database, model: Model) -> None:
    current = [_path(database, shard) for shard in list_shards(database, model)]
    keep_only(database.home / "shards", current)


def _path(database: Database, shard: Shard) -> Path:
    return database.home / "shards" / f"{shard.year}-{shard.version.hex}.shard"

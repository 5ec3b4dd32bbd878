"""Vector shards as memory-mapped files, each named after its version in the database."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from litsieve.corpus.membership import Keys
from litsieve.embedding.inventory import Shard, list_shards
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.errors import ServiceError
from litsieve.progress import progress
from litsieve.recall.cache_files import keep_only, read_arrays, write_arrays
from litsieve.recall.similarity import Scores, norms
from litsieve.store.database import Database


class ShardChangedError(ServiceError):
    def __init__(self) -> None:
        super().__init__("The vectors of this batch have changed since. Run its review again.")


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
    return ShardFile(**write_arrays(path, vars(content)))


def open_shards(database: Database, model: Model, shards: Sequence[Shard]) -> list[ShardFile]:
    """Call it in the snapshot that listed them, and none can have changed."""
    found = {shard: read_arrays(_path(database, shard)) for shard in shards}
    files = {shard: ShardFile(**arrays) for shard, arrays in found.items() if arrays}
    if missing := [shard for shard in shards if shard not in files]:
        with progress("Writing shards", sum(shard.size for shard in missing)) as bar:
            for shard in missing:
                files[shard] = open_shard(database, model, shard)
                bar.update(shard.size)
        _clear_outdated(database, model)
    return [files[shard] for shard in shards]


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


@lru_cache(maxsize=1024)
def _path(database: Database, shard: Shard) -> Path:
    return database.home / "shards" / f"{shard.year}-{shard.version.hex}.shard"

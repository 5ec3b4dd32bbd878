"""Vector shards as memory-mapped files: a cache, checked against the database."""

import mmap
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

from litsieve.embedding.inventory import Shard, list_shards
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.errors import ServiceError
from litsieve.recall.similarity import norms
from litsieve.store.database import Database

# A file holds each vector's norm, then its paper's key, then the vectors, and last a checksum.
_NORM, _KEY = np.dtype("<f8"), np.dtype("<i4")
_CHECKSUM_BYTES = 8


class ShardChangedError(ServiceError):
    def __init__(self) -> None:
        super().__init__("Vectors changed while they were being ranked. Run the review again.")


@dataclass(frozen=True)
class ShardFile:
    papers: NDArray[np.int32]
    norms: NDArray[np.float64]
    vectors: Vectors


_Stamp = tuple[int, int, int]
# By folder and shard key, so that a new version releases the old one's mapping.
_opened: dict[tuple[Path, int], tuple[Path, _Stamp, ShardFile]] = {}


def open_shard(database: Database, model: Model, shard: Shard) -> ShardFile:
    """Rebuilds the file if it is stale, missing or damaged."""
    path = _path(database, shard)
    with suppress(FileNotFoundError):
        if whole := _open_if_whole(path, shard):
            return whole
    content = _read_from_database(database, model, shard)
    _write(path, shard, content)
    return content


def refresh_shards(database: Database, model: Model) -> None:
    """Makes the folder mirror the database."""
    shards = [shard for shard in list_shards(database, model) if shard.size]
    for shard in shards:
        with suppress(ShardChangedError):
            open_shard(database, model, shard)
    current = {_path(database, shard) for shard in list_shards(database, model)}
    for path in set((database.home / "shards").glob("*.shard")) - current:
        path.unlink(missing_ok=True)


def _path(database: Database, shard: Shard) -> Path:
    return database.home / "shards" / f"{shard.year}-{shard.key}-{shard.version.hex}.shard"


def _open_if_whole(path: Path, shard: Shard) -> ShardFile | None:
    status = path.stat()
    stamp = (status.st_ino, status.st_size, status.st_ctime_ns)
    known = _opened.get((path.parent, shard.key))
    if known and known[:2] == (path, stamp):
        return known[2]
    if status.st_size <= _CHECKSUM_BYTES:
        return None
    with path.open("rb") as file:
        mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    body = mapped[:-_CHECKSUM_BYTES]
    if _checksum(shard, body) != mapped[-_CHECKSUM_BYTES:]:
        return None
    keys_at = shard.size * _NORM.itemsize
    vectors_at = keys_at + shard.size * _KEY.itemsize
    content = ShardFile(
        papers=np.frombuffer(body[keys_at:vectors_at], dtype=_KEY),
        norms=np.frombuffer(body[:keys_at], dtype=_NORM),
        vectors=np.frombuffer(body[vectors_at:], dtype=np.int8).reshape(shard.size, -1),
    )
    _opened[path.parent, shard.key] = path, stamp, content
    return content


def _read_from_database(database: Database, model: Model, shard: Shard) -> ShardFile:
    with database.snapshot():
        if database.value("vectors.shard_version", [shard.key]) != shard.version:
            raise ShardChangedError
        rows = database.mapping("vectors.shard_rows", [model.key, shard.year, shard.key])
    vectors = decode_halfvecs(list(rows.values()))
    return ShardFile(np.fromiter(rows, dtype=_KEY), norms(vectors), vectors)


def _write(path: Path, shard: Shard, content: ShardFile) -> None:
    path.parent.mkdir(exist_ok=True)
    body = b"".join(part.tobytes() for part in (content.norms, content.papers, content.vectors))
    # Named as a shard, so that a refresh clears away what a killed writer left.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix="draft-", suffix=".shard")
    with os.fdopen(descriptor, "wb") as file:
        file.write(body)
        file.write(_checksum(shard, memoryview(body)))
    for older in path.parent.glob(f"{shard.year}-{shard.key}-*.shard"):
        older.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        Path(draft).replace(path)


def _checksum(shard: Shard, body: memoryview) -> bytes:
    """Covers the version too, so that no other shard's file can pass for this one."""
    state = xxhash.xxh3_64(shard.version.bytes)
    state.update(body)
    return state.digest()

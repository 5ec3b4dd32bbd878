"""Exact recall: every vector in scope is scored, shard by shard, on all cores."""

import io
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from litsieve.corpus.papers import corpus_state
from litsieve.corpus.scope import Scope
from litsieve.embedding.inventory import Shard
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.recall.shards import ShardChangedError, open_shard
from litsieve.recall.similarity import Depth, Keys, Scores, cosines, shortlist
from litsieve.store.batches import Batch, Observer, Outcome, drain, plan_batches
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query

Shortlists = list[tuple[Keys, Scores]]
"""One per query."""


class Membership:
    """Which papers a scope holds."""

    def __init__(self, database: Database, scope: Scope) -> None:
        state = corpus_state(database)
        self.count = state.papers
        self._mask: NDArray[np.bool_] | None = None
        self._last_key = state.last_key
        if not scope.is_everything_at(state.sequence):
            packed = database.value(query("scope.packed_keys", members=scope.members()))
            keys = np.frombuffer(packed, dtype=">i4")
            self.count = len(keys)
            self._mask = np.zeros(state.last_key + 2, dtype=bool)
            self._mask[keys] = True

    def rows_in(self, papers: Keys) -> NDArray[np.intp] | slice:
        if self._mask is not None:
            return np.flatnonzero(self._mask.take(papers, mode="clip"))
        if papers.max(initial=0) > self._last_key:
            return np.flatnonzero(papers <= self._last_key)
        return slice(None)


class Search(BaseModel):
    """What every batch of one job shares."""

    model: Model
    scope: Scope
    queries: list[str]
    """The vectors, in hexadecimal."""
    depths: list[Depth]

    @cached_property
    def vectors(self) -> Vectors:
        return np.array([np.frombuffer(bytes.fromhex(text), np.int8) for text in self.queries])


class _Payload(BaseModel):
    search: Search
    shard: Shard


def scan_shards(
    database: Database, search: Search, members: Membership, shards: Sequence[Shard]
) -> list[tuple[Shortlists, int]]:
    """Each shard's shortlists, and how many of its papers were in scope."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        largest_first = sorted(shards, key=lambda shard: -shard.size)
        return list(pool.map(lambda shard: _scan(database, search, members, shard), largest_first))


def scan_in_batches(
    database: Database,
    search: Search,
    members: Membership,
    shards: Sequence[Shard],
    observer: Observer | None,
) -> list[tuple[Shortlists, int]]:
    """The same, with a checkpoint after each shard."""
    payloads = [_Payload(search=search, shard=shard).model_dump(mode="json") for shard in shards]
    job = digest(payloads)[:12]
    plan_batches(database, job, "exact_recall", payloads)
    while True:
        drain(
            database,
            job,
            lambda batch: run_batch(database, batch, members),
            observer,
            workers=os.cpu_count() or 1,
        )
        # None are left if another process, on the same job, took them first.
        if len(results := database.column("batches.take_results", {"job": job})) == len(shards):
            return [_unpack(result) for result in results]


def run_batch(database: Database, batch: Batch, members: Membership | None = None) -> Outcome:
    payload = _Payload.model_validate(batch.payload)
    search, shard = payload.search, payload.shard
    if database.value("vectors.shard_version", [shard.key]) is None:
        raise ShardChangedError
    lists, scanned = _scan(database, search, members or Membership(database, search.scope), shard)
    best = [int(papers[scores.argmax()]) for papers, scores in lists if len(papers)]
    summary: dict[str, Any] = {"year": shard.year, "queries": len(lists), "scanned": scanned}
    summary |= {"shortlisted": sum(len(papers) for papers, _ in lists), "sample": best}
    packed = io.BytesIO()
    np.savez(packed, *(part for pair in lists for part in pair), np.array(scanned))
    return Outcome(summary, packed.getvalue())


def _scan(
    database: Database, search: Search, members: Membership, shard: Shard
) -> tuple[Shortlists, int]:
    content = open_shard(database, search.model, shard)
    rows = members.rows_in(content.papers)
    papers = content.papers[rows]
    if not len(papers):
        return [(papers, np.empty(0))] * len(search.depths), 0
    scores = cosines(search.vectors, content.vectors[rows], content.norms[rows])
    lists = [shortlist(papers, *pair) for pair in zip(scores, search.depths, strict=True)]
    return lists, len(papers)


def _unpack(result: bytes) -> tuple[Shortlists, int]:
    *parts, scanned = np.load(io.BytesIO(result)).values()
    return list(zip(parts[::2], parts[1::2], strict=True)), int(scanned)

"""Ranking by meaning. Every ranking is stored, and serves whoever asks for no more of it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from psycopg import sql

from litsieve.corpus.scope import Scope
from litsieve.embedding.inventory import list_shards, reconcile
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.recall.approximate import walk_graphs
from litsieve.recall.exact import Membership, Search, scan_in_batches, scan_shards
from litsieve.recall.graphs import has_graph
from litsieve.recall.planner import Method, reason_to_go_exact
from litsieve.recall.shards import ShardChangedError, open_shard
from litsieve.recall.similarity import Depth, Keys, Scores, merge
from litsieve.store.batches import Observer
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query

_ATTEMPTS = 5
_BOTTOM = -2.0


@dataclass(frozen=True)
class Request:
    vector: Vectors
    depth: Depth
    method: Method = "exact"


@dataclass(frozen=True)
class Ranking:
    key: str
    papers: Keys
    scores: Scores
    complete_down_to: float
    unembedded: int
    """Papers in scope that could not be ranked."""
    method: str = "exact"
    reason: str = "asked for"

    def reaches(self, depth: Depth) -> bool:
        if depth.floor is not None:
            return self.complete_down_to <= depth.floor
        return self.complete_down_to == _BOTTOM or len(self.papers) >= (depth.k or 0)

    def length_at(self, depth: Depth) -> int:
        if depth.floor is not None:
            return int(np.count_nonzero(self.scores >= depth.floor))
        return min(len(self.papers), depth.k or 0)


def rank(
    database: Database,
    model: Model,
    scope: Scope,
    requests: Sequence[Request],
    checkpoint: bool = False,
    observer: Observer | None = None,
) -> list[Ranking]:
    """All exact requests share one scan, which `checkpoint` runs as batches."""
    for _ in range(_ATTEMPTS):
        with suppress(ShardChangedError):
            return Ranker(database, model, scope).rank(requests, checkpoint, observer)
    raise ShardChangedError


class Ranker:
    """Ranks one scope against one state of its vectors."""

    def __init__(self, database: Database, model: Model, scope: Scope) -> None:
        self._database, self._model, self._scope = database, model, scope
        reconcile(database)
        shards = list_shards(database, model)
        self._shards = [shard for shard in shards if shard.size and scope.reaches(shard.year)]

    def key(self, vector: Vectors) -> str:
        """Of the exact ranking."""
        versions = [shard.version.hex for shard in self._shards]
        return digest(self._model.name, vector.tobytes().hex(), self._scope.model_dump(), versions)

    def rank(
        self, requests: Sequence[Request], checkpoint: bool, observer: Observer | None
    ) -> list[Ranking]:
        found: dict[int, Ranking] = {}
        reasons: dict[int, str] = {}
        for index, request in enumerate(requests):
            outcome = self._by_graphs(request)
            if isinstance(outcome, Ranking):
                found[index] = outcome
            elif stored := self._stored(self.key(request.vector), request.depth):
                found[index] = replace(stored, reason=outcome)
            else:
                reasons[index] = outcome
        scanned = self._scan([requests[index] for index in reasons], checkpoint, observer)
        for (index, reason), ranking in zip(reasons.items(), scanned, strict=True):
            found[index] = replace(ranking, reason=reason)
        return [found[index] for index in range(len(requests))]

    @cached_property
    def _members(self) -> Membership:
        return Membership(self._database, self._scope)

    def _scan(
        self, requests: Sequence[Request], checkpoint: bool, observer: Observer | None
    ) -> list[Ranking]:
        if not requests:
            return []
        search = Search(
            model=self._model,
            scope=self._scope,
            queries=[request.vector.tobytes().hex() for request in requests],
            depths=[request.depth for request in requests],
        )
        arguments = self._database, search, self._members, self._shards
        parts = scan_in_batches(*arguments, observer) if checkpoint else scan_shards(*arguments)
        scanned = sum(count for _, count in parts)
        return [
            self._store(self.key(one.vector), [lists[at] for lists, _ in parts], one.depth, scanned)
            for at, one in enumerate(requests)
        ]

    def _by_graphs(self, request: Request) -> Ranking | str:
        """The ranking, or the reason why it has to be exact."""
        if request.method == "exact":
            return "asked for"
        database, model, members, k = self._database, self._model, self._members, request.depth.k
        if k is None:
            return "a similarity cut needs every score"
        sizes: Counter[int] = Counter()
        for shard in self._shards:
            sizes[shard.year] += shard.size
        if reason := reason_to_go_exact(
            request.method, k, sizes, members.count, len(request.vector)
        ):
            return reason
        if not all(has_graph(database, model, year) for year in sizes):
            return "a year has no graph yet"
        # A graph's top 10 need not begin its top 100, so k is part of the name.
        key = digest(self.key(request.vector), k)
        if not (ranking := self._stored(key, request.depth)):
            lists = walk_graphs(database, model, sizes, members, request.vector, k)
            if lists is None:
                return "a graph returned too few papers"
            embedded = [open_shard(database, model, shard).papers for shard in self._shards]
            in_scope = sum(len(papers[members.rows_in(papers)]) for papers in embedded)
            ranking = self._store(key, lists, request.depth, in_scope)
        reason = "asked for" if request.method == "approximate" else "faster at this size"
        return replace(ranking, method="approximate", reason=reason)

    def _stored(self, key: str, depth: Depth) -> Ranking | None:
        for papers, scores, *rest in self._database.rows("recall.stored_ranking", [key]):
            ranking = Ranking(
                key, np.frombuffer(papers, "<i4"), np.frombuffer(scores, "<f8"), *rest
            )
            if ranking.reaches(depth):
                return ranking
        return None

    def _store(
        self, key: str, lists: Sequence[tuple[Keys, Scores]], depth: Depth, embedded: int
    ) -> Ranking:
        by_id = query("recall.in_id_order", sequence=sql.Literal(self._scope.sequence))
        papers, scores = merge(lists, depth, lambda tied: self._database.column(by_id, [tied]))
        if depth.floor is not None:
            reached = depth.floor
        else:
            reached = float(scores[-1]) if len(scores) >= (depth.k or 0) else _BOTTOM
        ranking = Ranking(key, papers, scores, reached, self._members.count - embedded)
        row = [key, papers.tobytes(), scores.tobytes(), reached, ranking.unembedded]
        self._database.run("recall.store_ranking", row)
        return ranking

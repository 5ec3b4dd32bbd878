"""Ranking by meaning. Every ranking is stored, and serves whoever asks for no more of it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from psycopg import sql

from litsieve.corpus.membership import Keys
from litsieve.corpus.scope import Scope
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.recall.approximate import NoWalkError, walk_graphs
from litsieve.recall.embedded import EmbeddedScope
from litsieve.recall.exact import scan_former, scan_shards
from litsieve.recall.exact_batches import scan_in_batches
from litsieve.recall.planner import Method, Plan, plan, scan_work
from litsieve.recall.similarity import Depth, Scores, joined, merge
from litsieve.store.batches import Observer
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query

_BOTTOM = -2.0
# The graphs get this long, or ten times what a scan should take.
_WALK_SECONDS = 5.0
# A smaller scan's time is mostly overhead, and says little about a larger one's.
_LEAST_MEASURED_WORK = 2**24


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
    embedded = EmbeddedScope.open(database, model, scope)
    keys = [embedded.ranking_key(request.vector) for request in requests]
    stored = _stored(database, keys)
    found: dict[int, Ranking] = {}
    reasons: dict[int, str] = {}
    for index, (key, request) in enumerate(zip(keys, requests, strict=True)):
        exact = stored.get(key)
        exact = exact if exact and exact.reaches(request.depth) else None
        try:
            found[index] = _by_graphs(embedded, key, request, has_exact=bool(exact))
        except NoWalkError as reason:
            if exact:
                found[index] = replace(exact, reason=str(reason))
            else:
                reasons[index] = str(reason)
    if reasons:
        due = [keys[index] for index in reasons], [requests[index] for index in reasons]
        scanned = _scan(embedded, *due, checkpoint, observer)
        for (index, why), ranking in zip(reasons.items(), scanned, strict=True):
            found[index] = replace(ranking, reason=why)
    return [found[index] for index in range(len(requests))]


def score_scope(
    database: Database, model: Model, scope: Scope, vector: Vectors
) -> tuple[Keys, Scores]:
    """Every embedded paper in scope and its cosine, in no order. Nothing is stored."""
    arguments = EmbeddedScope.open(database, model, scope), vector[None], [Depth()]
    return joined([lists[0] for lists in scan_shards(*arguments) + scan_former(*arguments)])


def _scan(
    embedded: EmbeddedScope,
    keys: Sequence[str],
    requests: Sequence[Request],
    checkpoint: bool,
    observer: Observer | None,
) -> list[Ranking]:
    queries = np.array([request.vector for request in requests])
    arguments = embedded, queries, [request.depth for request in requests]
    parts, started = scan_former(*arguments), time.perf_counter()
    parts += scan_in_batches(*arguments, observer) if checkpoint else scan_shards(*arguments)
    work = scan_work(embedded.sizes, queries.shape[1])
    is_typical = not checkpoint and len(requests) == 1 and embedded.scope.stored_set is None
    is_typical &= work >= _LEAST_MEASURED_WORK
    cost = (time.perf_counter() - started) / work if is_typical else None
    # In a pipeline, the server stores one ranking while the next is merged. In order of key, so
    # that two reviews with the same queries cannot wait for each other.
    rankings = {}
    with embedded.database.unflushed() as connection, connection.pipeline():
        for at in sorted(range(len(keys)), key=keys.__getitem__):
            lists = [part[at] for part in parts]
            rankings[at] = _store(embedded, keys[at], lists, requests[at].depth, "exact", cost)
    return [rankings[at] for at in range(len(keys))]


def _by_graphs(
    embedded: EmbeddedScope, exact_key: str, request: Request, has_exact: bool
) -> Ranking:
    """Raises NoWalkError if the ranking has to be exact."""
    if request.method == "exact":
        raise NoWalkError("asked for")
    database, vector, depth = embedded.database, request.vector, request.depth
    # A graph's top 10 need not begin its top 100, so k is part of the name.
    key = digest(exact_key, depth.k)
    # Costs drift, and the same request must get the same answer.
    if stored := _stored(database, [key]).get(key):
        return replace(stored, method="approximate", reason="ranked before")
    chosen = _plan(embedded, request)
    if not chosen.walk or not depth.k:
        raise NoWalkError(chosen.reason)
    if request.method == "auto" and has_exact:
        raise NoWalkError("ranked before")
    started, seconds = time.perf_counter(), max(_WALK_SECONDS, 10 * chosen.scan_seconds)
    candidates = walk_graphs(embedded, vector, depth.k, chosen.walk, seconds)
    arguments = embedded, vector[None], [depth]
    lists = [part[0] for part in scan_shards(*arguments, candidates) + scan_former(*arguments)]
    # A graph may know papers that were embedded after the shards were opened.
    if len(joined(lists)[0]) < min(depth.k, embedded.members.count - embedded.unembedded):
        raise NoWalkError("a graph returned too few papers")
    cost = (time.perf_counter() - started) / chosen.walk.work(embedded.sizes, len(vector))
    return replace(_store(embedded, key, lists, depth, "approximate", cost), reason=chosen.reason)


def _plan(embedded: EmbeddedScope, request: Request) -> Plan:
    measured = embedded.database.mapping("recall.measured_costs")
    shape = embedded.sizes, embedded.members.count, len(request.vector)
    return plan(request.method, request.depth.k, *shape, measured)


def _stored(database: Database, keys: list[str]) -> dict[str, Ranking]:
    return {
        key: Ranking(key, np.frombuffer(papers, "<i4"), np.frombuffer(scores, "<f8"), *rest)
        for key, papers, scores, *rest in database.rows("recall.stored_rankings", [keys])
    }


def _store(
    embedded: EmbeddedScope,
    key: str,
    lists: Sequence[tuple[Keys, Scores]],
    depth: Depth,
    method: str,
    unit_seconds: float | None,
) -> Ranking:
    database, unembedded = embedded.database, embedded.unembedded
    by_id = query("recall.in_id_order", sequence=sql.Literal(embedded.scope.sequence))
    papers, scores = merge(lists, depth, lambda tied: database.column(by_id, [tied]))
    if depth.floor is not None:
        reached = depth.floor
    else:
        reached = float(scores[-1]) if len(scores) >= (depth.k or 0) else _BOTTOM
    row = [key, papers.tobytes(), scores.tobytes(), reached, unembedded, method, unit_seconds]
    database.run("recall.store_ranking", row)
    return Ranking(key, papers, scores, reached, unembedded, method)

"""Ranking by meaning. Every ranking is stored, and serves whoever asks for no more of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from psycopg import sql

from litsieve.corpus.scope import Scope
from litsieve.embedding.embed import embed_queries
from litsieve.embedding.inventory import Shard, list_shards, reconcile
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
    method: str
    reason: str

    def reaches(self, depth: Depth) -> bool:
        if depth.floor is not None:
            return self.complete_down_to <= depth.floor
        return self.complete_down_to == _BOTTOM or len(self.papers) >= (depth.k or 0)

    def length_at(self, depth: Depth) -> int:
        if depth.floor is not None:
            return int(np.count_nonzero(self.scores >= depth.floor))
        return min(len(self.papers), depth.k or 0)


class Ranker:
    """Ranks one scope against one state of its vectors."""

    def __init__(self, database: Database, model: Model, scope: Scope) -> None:
        self._database, self._model, self._scope = database, model, scope
        self._look()

    def embed(self, text: str) -> Vectors:
        return np.asarray(embed_queries(self._database, self._model, [text])[0])

    def key(self, vector: Vectors, method: Method = "exact", k: int | None = None) -> str:
        # A graph's top 10 need not begin its top 100, so there k is part of the name.
        how = [method, k] if method != "exact" and k else "exact"
        versions = [shard.version for shard in self._shards]
        return digest(
            self._model.name, vector.tobytes().hex(), self._scope.model_dump(), versions, how
        )

    def rank(
        self,
        requests: Sequence[Request],
        checkpoint: bool = False,
        observer: Observer | None = None,
    ) -> list[Ranking]:
        """All exact requests share one scan, which `checkpoint` runs as batches."""
        for _ in range(_ATTEMPTS):
            try:
                return self._rank(requests, checkpoint, observer)
            except ShardChangedError:
                self._look()
        raise ShardChangedError

    def _look(self) -> None:
        reconcile(self._database)
        self._shards: list[Shard] = [
            shard
            for shard in list_shards(self._database, self._model)
            if shard.size and self._scope.reaches(shard.year)
        ]

    def _rank(
        self, requests: Sequence[Request], checkpoint: bool, observer: Observer | None
    ) -> list[Ranking]:
        keys = [self.key(one.vector, one.method, one.depth.k) for one in requests]
        stored = {
            key: Ranking(key, np.frombuffer(papers, "<i4"), np.frombuffer(scores, "<f8"), *rest)
            for key, papers, scores, *rest in self._database.rows("recall.stored_rankings", [keys])
        }
        found = {
            index: stored[key]
            for index, key in enumerate(keys)
            if key in stored and stored[key].reaches(requests[index].depth)
        }
        if len(found) == len(requests):
            return list(found.values())
        members = Membership(self._database, self._scope)
        reasons: dict[int, str] = {}
        for index, request in enumerate(requests):
            if index not in found:
                outcome = self._try_graphs(keys[index], request, members)
                if isinstance(outcome, Ranking):
                    found[index] = outcome
                else:
                    reasons[index] = outcome
        if reasons:
            search = Search(
                model=self._model,
                scope=self._scope,
                queries=[requests[index].vector.tobytes().hex() for index in reasons],
                depths=[requests[index].depth for index in reasons],
            )
            arguments = self._database, search, members, self._shards
            parts = scan_in_batches(*arguments, observer) if checkpoint else scan_shards(*arguments)
            unembedded = members.count - sum(scanned for _, scanned in parts)
            for column, (index, reason) in enumerate(reasons.items()):
                lists = [lists[column] for lists, _ in parts]
                depth = requests[index].depth
                found[index] = self._store(keys[index], lists, depth, unembedded, "exact", reason)
        return [found[index] for index in range(len(requests))]

    def _try_graphs(self, key: str, request: Request, members: Membership) -> Ranking | str:
        """The ranking, or the reason why it has to be exact."""
        if request.method == "exact":
            return "asked for"
        database, model, k = self._database, self._model, request.depth.k
        sizes: Counter[int] = Counter()
        for shard in self._shards:
            sizes[shard.year] += shard.size
        without_graph = [year for year in sizes if not has_graph(database, model, year)]
        reason = reason_to_go_exact(
            request.method, k, sizes, without_graph, members.count, len(request.vector)
        )
        if reason or not k:
            return str(reason)
        lists = walk_graphs(database, model, sizes, members, request.vector, k)
        if lists is None:
            return "a graph returned too few papers"
        embedded = sum(
            len(papers[members.rows_in(papers)])
            for papers in (open_shard(database, model, shard).papers for shard in self._shards)
        )
        reason = "asked for" if request.method == "approximate" else "faster at this size"
        return self._store(
            key, lists, request.depth, members.count - embedded, "approximate", reason
        )

    def _store(
        self,
        key: str,
        lists: Sequence[tuple[Keys, Scores]],
        depth: Depth,
        unembedded: int,
        method: str,
        reason: str,
    ) -> Ranking:
        by_id = query("recall.in_id_order", sequence=sql.Literal(self._scope.sequence))
        papers, scores = merge(lists, depth, lambda tied: self._database.column(by_id, [tied]))
        if depth.floor is not None:
            reached = depth.floor
        else:
            reached = float(scores[-1]) if len(scores) >= (depth.k or 0) else _BOTTOM
        facts = (reached, unembedded, method, reason)
        self._database.run(
            "recall.store_ranking", [key, papers.tobytes(), scores.tobytes(), *facts]
        )
        return Ranking(key, papers, scores, *facts)

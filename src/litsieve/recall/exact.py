"""Exact recall: every vector in scope is scored, shard by shard, on all cores."""

import os
import threading
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from litsieve.corpus.membership import Keys, Membership
from litsieve.embedding.providers import Vectors
from litsieve.recall.embedded import EmbeddedScope
from litsieve.recall.shards import ShardFile
from litsieve.recall.similarity import Depth, Scores, dots, norms, shortlist

Shortlists = list[tuple[Keys, Scores]]
"""One per query."""

# With a smaller share of a shard in scope, copying those rows beats scoring all.
_SPARSE = 0.25
# Rows times queries, which bounds the memory of one step.
_MOST_SCORES = 2**20
_ROUGH_ERROR = 1e-5
# A floor is raised once this many times k scores have gathered.
_RAISE_AT = 1.3


class Scan:
    """Shortlists papers for several queries, a run of rows at a time, from any thread.

    As good papers turn up, each query's floor rises, so later rows add few to its shortlists.
    The floor never passes the k-th best score of all, so the order of the runs does not matter.
    """

    def __init__(self, queries: Vectors, depths: Sequence[Depth], members: Membership) -> None:
        self._queries, self._depths, self._members = queries, depths, members
        self._query_norms = norms(queries)
        self._floors = np.array([-np.inf if one.floor is None else one.floor for one in depths])
        self._leaders: list[list[Scores]] = [[] for _ in depths]
        self._counted: set[Hashable] = set()
        self._lock = threading.Lock()
        self.most_rows = max(1, _MOST_SCORES // len(depths))

    def shortlists(self, file: ShardFile, start: int, stop: int) -> Shortlists:
        """Two runs of one file must not overlap, unless they begin alike."""
        run = slice(start, stop)
        papers, lengths, vectors = file.papers[run], file.norms[run], file.vectors[run]
        held = self._members.holds(papers)
        if (count := np.count_nonzero(held)) < _SPARSE * len(papers):
            papers, lengths, vectors = papers[held], lengths[held], vectors[held]
        if not count:
            return [(papers[:0], np.empty(0))] * len(self._depths)
        products = dots(self._queries, vectors)
        # A rough test in single precision, with room for its error, leaves few to score exactly.
        rough = np.multiply(products, (1 / lengths).astype(np.float32), dtype=np.float32)
        least = (self._floors - _ROUGH_ERROR) * self._query_norms
        passes = rough >= least.astype(np.float32)[:, None]
        if count < len(papers):
            passes &= held
        places = np.flatnonzero(passes)
        ends = places.searchsorted(np.arange(len(passes) + 1) * len(papers)).tolist()
        lists = []
        for at, depth in enumerate(self._depths):
            rows = places[ends[at] : ends[at + 1]] - at * len(papers)
            scores = products[at].take(rows) / (self._query_norms[at] * lengths.take(rows))
            lists.append(shortlist(papers.take(rows), scores, depth))
        self._raise_floors((id(file), start), lists)
        return lists

    def _raise_floors(self, run: Hashable, lists: Shortlists) -> None:
        with self._lock:
            # A paper that counted twice would lift the floor too far.
            if run in self._counted:
                return
            self._counted.add(run)
            for at, (depth, (_, scores)) in enumerate(zip(self._depths, lists, strict=True)):
                if depth.k is None:
                    continue
                leaders = self._leaders[at]
                leaders.append(scores)
                if sum(map(len, leaders)) >= _RAISE_AT * depth.k:
                    leaders[:] = [np.partition(np.concatenate(leaders), -depth.k)[-depth.k :]]
                    self._floors[at] = leaders[0][0]


def scan_shards(
    embedded: EmbeddedScope,
    queries: Vectors,
    depths: Sequence[Depth],
    among: Membership | None = None,
) -> list[Shortlists]:
    """`among` narrows the members further."""
    scan = Scan(queries, depths, among or embedded.in_shards)
    runs = [
        (file, start, start + scan.most_rows)
        for file in sorted(embedded.shards.values(), key=lambda file: -len(file.papers))
        for start in range(0, len(file.papers), scan.most_rows)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda run: scan.shortlists(*run), runs))


def scan_former(
    embedded: EmbeddedScope, queries: Vectors, depths: Sequence[Depth]
) -> list[Shortlists]:
    if not (file := embedded.former):
        return []
    return [Scan(queries, depths, embedded.members).shortlists(file, 0, len(file.papers))]

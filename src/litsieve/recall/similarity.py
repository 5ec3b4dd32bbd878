"""The one scorer behind every ranking.

Dot products of int8 vectors are exact integers, and what follows is one IEEE operation each,
so a score has the same bits on every processor and in every batch.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numkong
import numpy as np
from numpy.typing import NDArray

from litsieve.corpus.membership import Keys
from litsieve.embedding.providers import Vectors

Scores = NDArray[np.float64]

# Packing vectors costs about as much as two queries, and halves the cost of each.
_PACK_FROM_QUERIES = 4
# So many rows stay in the processor's cache. A number that is no multiple of 4 is far slower.
_PACKED_ROWS = 1_024


@dataclass(frozen=True)
class Depth:
    """How far down a ranking is wanted: the best `k`, or all that score at least `floor`."""

    k: int | None = None
    floor: float | None = None


def norms(vectors: Vectors) -> Scores:
    squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32)
    return np.asarray(np.sqrt(squares, dtype=np.float64))


def dots(queries: Vectors, vectors: Vectors) -> NDArray[np.number]:
    """One row per query."""
    if len(queries) < _PACK_FROM_QUERIES:
        return np.array([np.asarray(numkong.dot(vectors, query)).ravel() for query in queries])
    products = np.empty((len(queries), len(vectors)), dtype=np.int32)
    step = _PACKED_ROWS
    for start in range(0, len(vectors), step):
        packed = numkong.dots_pack(vectors[start : start + step])
        products[:, start : start + step] = np.asarray(numkong.dots_packed(queries, packed))
    return products


def joined(lists: Sequence[tuple[Keys, Scores]]) -> tuple[Keys, Scores]:
    return (
        np.concatenate([np.empty(0, np.int32), *(papers for papers, _ in lists)]),
        np.concatenate([np.empty(0), *(scores for _, scores in lists)]),
    )


def shortlist(papers: Keys, scores: Scores, depth: Depth) -> tuple[Keys, Scores]:
    """In no order. All papers tied for the last place stay, for `merge` to choose among."""
    floor = depth.floor
    if depth.k is not None and depth.k < len(scores):
        floor = np.partition(scores, -depth.k)[-depth.k]
    if floor is None:
        return papers, scores
    kept = np.flatnonzero(scores >= floor)
    return papers[kept], scores[kept]


def merge(
    shortlists: Sequence[tuple[Keys, Scores]],
    depth: Depth,
    in_id_order: Callable[[list[int]], list[int]],
) -> tuple[Keys, Scores]:
    """Best first, with ties by paper id. It may run past `k`, to the end of a tie."""
    papers, scores = shortlist(*joined(shortlists), depth)
    order = np.argsort(-scores)
    papers, scores = papers[order], scores[order]
    repeats = np.flatnonzero(scores[1:] == scores[:-1])
    if len(repeats):
        tied = np.union1d(repeats, repeats + 1)
        place = {paper: place for place, paper in enumerate(in_id_order(papers[tied].tolist()))}
        places = np.array([place[paper] for paper in papers[tied].tolist()])
        papers[tied] = papers[tied][np.lexsort((places, -scores[tied]))]
    return papers, scores

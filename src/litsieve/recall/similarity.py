"""The one scorer behind every ranking.

Dot products of int8 vectors are exact integers, and what follows is one IEEE operation each,
so a score has the same bits on every processor and in every batch.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numkong
import numpy as np
from numpy.typing import NDArray

from litsieve.embedding.providers import Vectors

Keys = NDArray[np.int32]
Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Depth:
    """How far down a ranking is wanted: the best `k`, or all that score at least `floor`."""

    k: int | None = None
    floor: float | None = None


def norms(vectors: Vectors) -> Scores:
    squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32)
    return np.asarray(np.sqrt(squares, dtype=np.float64))


def cosines(queries: Vectors, vectors: Vectors, vector_norms: Scores) -> Scores:
    """One row per query."""
    dots = np.asarray(numkong.cdist(vectors, queries, metric="dot")).T
    return np.asarray(dots / np.outer(norms(queries), vector_norms), dtype=np.float64)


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
    papers, scores = shortlist(
        np.concatenate([np.empty(0, np.int32), *(papers for papers, _ in shortlists)]),
        np.concatenate([np.empty(0), *(scores for _, scores in shortlists)]),
        depth,
    )
    order = np.argsort(-scores)
    papers, scores = papers[order], scores[order]
    repeats = np.flatnonzero(scores[1:] == scores[:-1])
    if len(repeats):
        tied = np.union1d(repeats, repeats + 1)
        place = {paper: place for place, paper in enumerate(in_id_order(papers[tied].tolist()))}
        places = np.array([place[paper] for paper in papers[tied].tolist()])
        papers[tied] = papers[tied][np.lexsort((places, -scores[tied]))]
    return papers, scores

"""The papers of one judging, each counted once, and how well they match a text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from litsieve.judging.documents import Documents
from litsieve.judging.scoring.terms import count_terms

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]

NO_ROWS: Rows = np.zeros(0, dtype=np.intp)
TITLE_WEIGHT = 2


@dataclass(frozen=True)
class Collection:
    counts: sparse.csr_matrix
    vectors: NDArray[np.float32]
    """Of unit length."""

    def __len__(self) -> int:
        return len(self.vectors)

    def take(self, rows: Rows) -> "Collection":
        return Collection(self.counts[rows], self.vectors[rows])


def collect(groups: Sequence[Documents]) -> tuple[Collection, list[Rows]]:
    """Merges groups that may overlap, and gives the rows of each group's papers.

    Rows are in order of text, so no result depends on the order in which papers arrive.
    """
    texts = [list(zip(group.titles, group.abstracts, strict=True)) for group in groups]
    distinct = sorted({text for group in texts for text in group})
    row_of = {text: row for row, text in enumerate(distinct)}
    rows = [np.array([row_of[text] for text in group], dtype=np.intp) for group in texts]

    width = next(group.vectors.shape[1] for group in groups if len(group))
    vectors = np.zeros((len(distinct), width), dtype=np.int8)
    for group, group_rows in zip(groups, rows, strict=True):
        if len(group):
            vectors[group_rows] = group.vectors
    titles = count_terms([title for title, _ in distinct])
    abstracts = count_terms([abstract for _, abstract in distinct])
    return Collection(TITLE_WEIGHT * titles + abstracts, unit_rows(vectors)), rows


def join(first: Collection, second: Collection) -> Collection:
    counts = sparse.vstack([first.counts, second.counts], format="csr")
    return Collection(counts, np.concatenate([first.vectors, second.vectors]))


def unit_rows(vectors: NDArray[np.int8] | NDArray[np.float32]) -> NDArray[np.float32]:
    floats = vectors.astype(np.float32)
    floats /= np.sqrt(np.einsum("ij,ij->i", floats, floats)).clip(min=1e-6)[:, None]
    return floats


def best_first(scores: Scores) -> Rows:
    return np.argsort(-scores, kind="stable")

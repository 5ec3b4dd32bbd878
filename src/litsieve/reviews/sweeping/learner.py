"""Two linear models of the judge's verdicts: on words and meaning, and on words alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from litsieve.corpus.folding import spaced_words
from litsieve.judging.scoring.collection import Rows, Scores, best_first, unit_rows

MEANING_WEIGHT = 0.4
FIT = 0.3
NEIGHBOURS, NEIGHBOURS_WEIGHT = 16, 0.6
"""A paper in unusual words is still found through the papers that are nearest to it in meaning."""
_ROWS_AT_ONCE = 512
_COLUMNS = 1 << 22


def terms(text: str) -> list[str]:
    """Words and adjacent pairs, all as they stand: "metrics for" tells more than "metric"."""
    words = spaced_words(text).split()
    return [*words, *map(" ".join, pairwise(words))]


def _count(rows: Iterable[Iterable[str]]) -> sparse.csr_matrix:
    hasher = FeatureHasher(_COLUMNS, input_type="string", dtype=np.float32, alternate_sign=False)
    # It refuses to count nothing, hence the extra row.
    return hasher.transform(chain(rows, [[]]))[:-1]


@dataclass(frozen=True)
class Features:
    counts: sparse.csr_matrix
    vectors: NDArray[np.int8]
    """Zeros for a paper that is not embedded."""

    @classmethod
    def of(cls, texts: Sequence[str], vectors: NDArray[np.int8]) -> "Features":
        return cls(_count(map(terms, texts)), vectors)

    def take(self, rows: Rows) -> "Features":
        return Features(self.counts[rows], self.vectors[rows])

    def __add__(self, other: "Features") -> "Features":
        counts = sparse.vstack([self.counts, other.counts], format="csr")
        return Features(counts, np.concatenate([self.vectors, other.vectors]))


class Learner:
    def __init__(self, papers: Features) -> None:
        holders = np.bincount(papers.counts.indices, minlength=_COLUMNS)
        # A term in one paper says nothing about any other. Column 0 keeps the matrix from being
        # empty when no term is shared.
        self._terms = np.union1d(np.flatnonzero(holders >= 2), [0])
        rarity = 1 + np.log((len(papers.vectors) + 1) / (holders[self._terms] + 1))
        self._scale = rarity.astype(np.float32)
        words = papers.counts[:, self._terms]
        words.data = (1 + np.log(words.data)) * self._scale[words.indices]
        self._words = normalize(words, copy=False)

        self._embedded = np.asarray(papers.vectors.any(axis=1))
        self._meaning = unit_rows(papers.vectors)
        if self._embedded.any():
            self._meaning[self._embedded] -= self._meaning[self._embedded].mean(axis=0)
            self._meaning = MEANING_WEIGHT * unit_rows(self._meaning)
        self._by_word = self._by_word_alone = np.zeros(len(self._terms), np.float32)
        self.direction = np.zeros(papers.vectors.shape[1], np.float32)
        """Where in the space of vectors the accepted papers lie."""

    def fit(self, rows: Rows, signed_weights: Scores) -> None:
        """A weight is positive for an accepted paper, and negative for a rejected one."""
        accepted, weights = signed_weights > 0, np.abs(signed_weights)
        weights[accepted] *= weights[~accepted].sum() / weights[accepted].sum()
        weights /= weights.mean()

        def train(features: sparse.csr_matrix) -> NDArray[np.float32]:
            model = LinearSVC(C=FIT, dual=True, tol=0.05, random_state=0)
            return np.asarray(model.fit(features, accepted, weights).coef_[0], dtype=np.float32)

        words = self._words[rows]
        both = sparse.hstack([words, sparse.csr_matrix(self._meaning[rows])], format="csr")
        self._by_word, self.direction = np.split(train(both), [len(self._terms)])
        self._by_word_alone = train(words)

    def ranking(self, rows: Rows) -> Rows:
        """Best first. The two models take turns, since they overlook different papers."""
        ranks = [
            # Rounded, so that the last bits of another processor's arithmetic seldom show.
            np.argsort(best_first(np.round(scores[rows], 4)))
            for scores in (self._by_both(), self._by_words_around())
        ]
        return rows[np.lexsort((ranks[0], np.minimum(*ranks)))]

    def _by_words_around(self) -> Scores:
        own = np.asarray(self._words @ self._by_word_alone, dtype=np.float64)
        return np.asarray(own + NEIGHBOURS_WEIGHT * own[self._neighbours].mean(axis=1))

    @cached_property
    def _neighbours(self) -> Rows:
        """A row for each paper. One with no vector is its own only neighbour."""
        embedded = np.flatnonzero(self._embedded)
        count = max(1, min(NEIGHBOURS, len(embedded)))
        nearest = np.repeat(np.arange(len(self._embedded))[:, None], count, axis=1)
        vectors = self._meaning[embedded]
        for start in range(0, len(embedded), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            best = np.argpartition(vectors[part] @ vectors.T, -count, axis=1)[:, -count:]
            nearest[embedded[part]] = embedded[best]
        return nearest

    def _by_both(self) -> Scores:
        words, meaning = self._words @ self._by_word, self._meaning @ self.direction
        embedded = self._embedded
        if not embedded.all() and embedded.any() and words[embedded].std():
            # With no vector, a paper gets what its words predict, so that it competes on a par.
            line = np.polyfit(words[embedded], meaning[embedded], 1)
            meaning[~embedded] = np.polyval(line, words[~embedded])
        return np.asarray(words + meaning, dtype=np.float64)

    def weigh(self, phrases: Sequence[str]) -> Scores:
        """How much each word, or pair of words, speaks for a paper that holds it."""
        columns = _count([phrase] for phrase in phrases).indices
        at = np.searchsorted(self._terms, columns).clip(max=len(self._terms) - 1)
        return np.where(self._terms[at] == columns, (self._by_word * self._scale)[at], 0.0)

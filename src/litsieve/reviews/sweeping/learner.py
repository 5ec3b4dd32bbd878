"""A linear model of the judge's verdicts, on the words and the meaning of papers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from litsieve.judging.scoring.collection import Rows, Scores, unit_rows
from litsieve.judging.scoring.terms import COLUMNS, WORD_COLUMNS, count_terms

TITLE_WEIGHT = 2
PAIR_WEIGHT = 0.6
MEANING_WEIGHT = 0.5
RARITY = 1.0
FIT = 0.1
BALANCE = 1.0
"""What all accepted papers weigh together, against all rejected ones."""


@dataclass(frozen=True)
class Features:
    counts: sparse.csr_matrix
    vectors: NDArray[np.int8]
    """Zeros for a paper that is not embedded."""

    @classmethod
    def of(
        cls, titles: Sequence[str], abstracts: Sequence[str], vectors: NDArray[np.int8]
    ) -> "Features":
        return cls(TITLE_WEIGHT * count_terms(titles) + count_terms(abstracts), vectors)

    def take(self, rows: Rows) -> "Features":
        return Features(self.counts[rows], self.vectors[rows])

    def __add__(self, other: "Features") -> "Features":
        counts = sparse.vstack([self.counts, other.counts], format="csr")
        return Features(counts, np.concatenate([self.vectors, other.vectors]))


class Learner:
    def __init__(self, papers: Features) -> None:
        holders = np.bincount(papers.counts.indices, minlength=COLUMNS)
        # A term in one paper says nothing about any other. Column 0 keeps the matrix from being
        # empty when no term is shared.
        self._terms = np.union1d(np.flatnonzero(holders >= 2), [0])
        rarity = (1 + np.log((len(papers.vectors) + 1) / (holders[self._terms] + 1))) ** RARITY
        self._scale = (rarity * np.where(self._terms < WORD_COLUMNS, 1, PAIR_WEIGHT)).astype("f4")
        words = papers.counts[:, self._terms]
        words.data = (1 + np.log(words.data)) * self._scale[words.indices]
        self._words = normalize(words, copy=False)

        self._embedded = papers.vectors.any(axis=1)
        self._meaning = unit_rows(papers.vectors)
        if self._embedded.any():
            self._meaning[self._embedded] -= self._meaning[self._embedded].mean(axis=0)
            self._meaning = MEANING_WEIGHT * unit_rows(self._meaning)
        self._by_word = np.zeros(len(self._terms), np.float32)
        self.direction = np.zeros(papers.vectors.shape[1], np.float32)
        """Where in the space of vectors the accepted papers lie."""

    def fit(self, rows: Rows, signed_weights: Scores) -> None:
        """A weight is positive for an accepted paper, and negative for a rejected one."""
        accepted, weights = signed_weights > 0, np.abs(signed_weights)
        weights[accepted] *= BALANCE * weights[~accepted].sum() / weights[accepted].sum()
        weights /= weights.mean()
        meaning = sparse.csr_matrix(self._meaning[rows])
        features = sparse.hstack([self._words[rows], meaning], format="csr")
        model = LinearSVC(C=FIT, dual=True, tol=0.05, random_state=0)
        model.fit(features, accepted, sample_weight=weights)
        coefficients = model.coef_[0].astype(np.float32)
        self._by_word, self.direction = np.split(coefficients, [len(self._terms)])

    def scores(self) -> Scores:
        words, meaning = self._words @ self._by_word, self._meaning @ self.direction
        embedded = self._embedded
        if not embedded.all() and embedded.any() and words[embedded].std():
            # With no vector, a paper gets what its words predict, so that it competes on a par.
            line = np.polyfit(words[embedded], meaning[embedded], 1)
            meaning[~embedded] = np.polyval(line, words[~embedded])
        # Rounded, so that the last bits of another processor's arithmetic seldom show.
        return np.asarray(np.round(words + meaning, 4), dtype=np.float64)

    def weigh(self, phrases: Sequence[str]) -> Scores:
        """How much each word, or pair of words, speaks for a paper that holds it."""
        counts = count_terms(phrases)
        # A pair has a column for each word and, last, its own. With a stop word it has just one.
        is_whole = np.asarray(counts.sum(axis=1)).ravel() == [2 * p.count(" ") + 1 for p in phrases]
        columns = np.full(len(phrases), -1)
        columns[is_whole] = counts.indices[counts.indptr[1:][is_whole] - 1]
        at = np.searchsorted(self._terms, columns).clip(max=len(self._terms) - 1)
        return np.where(self._terms[at] == columns, (self._by_word * self._scale)[at], 0.0)

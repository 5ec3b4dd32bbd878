"""A linear classifier on the words and the meaning of papers."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from litsieve.judging.scoring.collection import Collection, Rows, Scores, unit_rows
from litsieve.judging.scoring.terms import COLUMNS, WORD_COLUMNS

PAIR_WEIGHT = 0.6
MEANING_WEIGHT = 0.7
PENALTY = 0.01


class Learner:
    def __init__(self, papers: Collection, reference: Rows, centre: Rows) -> None:
        """Takes its vocabulary from the `reference` papers, and its origin from `centre`."""
        holders = np.bincount(papers.counts[reference].indices, minlength=COLUMNS)
        # A term in one paper says nothing about any other. Column 0 keeps the matrix from being
        # empty when no term is shared.
        terms = np.union1d(np.flatnonzero(holders >= 2), [0])
        weights = np.log((len(reference) + 2) / (holders[terms] + 1))
        weights *= np.where(terms < WORD_COLUMNS, 1, PAIR_WEIGHT)
        words = papers.counts[:, terms]
        words.data = (1 + np.log(words.data)) * weights.astype(np.float32)[words.indices]
        self._words = normalize(words, copy=False)
        self._meaning = unit_rows(papers.vectors - papers.vectors[centre].mean(axis=0))
        self._meaning *= MEANING_WEIGHT

    def features(self, rows: Rows) -> sparse.csr_matrix:
        meaning = sparse.csr_matrix(self._meaning[rows])
        return sparse.hstack([self._words[rows], meaning], format="csr")

    def weigh(self, weights: Scores) -> Scores:
        """The product of every paper's features with `weights`."""
        by_word, by_meaning = np.split(weights.astype(np.float32), [self._words.shape[1]])
        return np.asarray(self._words @ by_word + self._meaning @ by_meaning, dtype=np.float64)

    def score(self, positive: Scores, negative: Scores) -> Scores:
        """Trains on the papers given a weight, and scores all: about +1 and -1 for the two sides.

        A training paper is scored nearly as if it had been left out. Otherwise a wrong guess about
        it would confirm itself.
        """
        signed = positive - negative
        rows = np.flatnonzero(signed)
        sides, weights = np.sign(signed[rows]), np.abs(signed[rows])
        model = LinearSVC(C=1 / (2 * PENALTY), dual=False, tol=1e-2)
        model.fit(self.features(rows), sides, sample_weight=weights)
        scores: Scores = self.weigh(model.coef_[0]) + model.intercept_
        # Word vectors are of unit length and nearly orthogonal, so a paper's pull on its own score
        # is about its dual coefficient.
        pull = weights * (1 - sides * scores[rows]).clip(min=0) / PENALTY
        scores[rows] -= sides * pull * (self._words.getnnz(axis=1)[rows] > 0)
        return scores

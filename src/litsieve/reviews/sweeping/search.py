"""Choosing the papers to judge next: continuous active learning over a shortlist of the scope.

Papers are numbered from 0 in a random order, which breaks ties and gives ordinary papers.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from litsieve.judging.scoring.collection import Rows, Scores, best_first
from litsieve.reviews.sweeping.learner import Features, Learner, terms

Mask = NDArray[np.bool_]

HIT_FROM = 0.2
"""What the search takes for a find. Not the screen's threshold, so that this can move freely."""
SHORTLIST = 12_000
ORDINARY = 1_000
ORDINARY_WEIGHT = 0.1
"""Unjudged papers taken at random stand for the rest of the scope, as weak counter-examples."""
CRITERION_WEIGHT = 1.0
MOST_EXAMPLES = 4_000
"""Of each kind, accepted and rejected."""
PHRASES = 60
_READ_FOR_PHRASES = 400
_FIRST_REFRESH, _LONGEST_WITHOUT_REFRESH = 150, 4_000


class Papers(Protocol):
    def features(self, rows: Rows) -> Features: ...

    def texts(self, rows: Rows) -> Sequence[str]: ...

    def cosines(self, direction: NDArray[np.float32]) -> Scores:
        """For every paper; NaN if it is not embedded."""

    def holding(self, phrase: str) -> Rows: ...


def round_size(searched: int) -> int:
    """Small while each answer teaches much. The budget has no say, so raising it repeats rounds."""
    return min(max(20, searched // 8), 1_000)


class Search:
    def __init__(self, papers: Papers, criterion: str, vector: NDArray[np.int8]) -> None:
        self._papers, self._criterion = papers, criterion
        self._wanted = Features.of([criterion], vector[None])
        self._rows: Rows = np.empty(0, np.intp)
        self._features = self._wanted
        """Of `_rows`, and then of the criterion."""
        self._learner: Learner | None = None
        self._ordinary = self._rows
        self._chosen = self._refresh_at = 0

    def choose(self, verdicts: Scores, candidates: Mask, count: int) -> Rows:
        """The most promising candidates. `verdicts` are probabilities, NaN for the unjudged."""
        if self._chosen >= self._refresh_at or candidates[self._rows].sum() < count:
            self._shortlist(verdicts, candidates, max(SHORTLIST, count))
            wait = min(max(_FIRST_REFRESH, 3 * self._chosen), _LONGEST_WITHOUT_REFRESH)
            self._refresh_at = self._chosen + wait
        self._chosen += count
        ranked = self._fit(verdicts).ranking(np.flatnonzero(candidates[self._rows]))
        return self._rows[ranked[:count]]

    def preselect(self, verdicts: Scores, candidates: Mask, count: int) -> Rows:
        """The best candidates by a rough form of the model, which the indexes can compute."""
        rows = np.flatnonzero(candidates)
        if len(rows) <= count:
            return rows
        if not self._learner:
            self._load(verdicts, rows[:0])
        learner = self._fit(verdicts)
        words = np.zeros(len(verdicts))
        for phrase, weight in self._strongest_phrases(learner, verdicts):
            words[self._papers.holding(phrase)] += weight
        words, meaning = words[rows], self._papers.cosines(learner.direction)[rows]
        words, meaning = _standard(words), _standard(meaning)
        both = words + np.where(np.isnan(meaning), words, meaning)
        return rows[best_first(np.round(both, 4))[:count]]

    def _shortlist(self, verdicts: Scores, candidates: Mask, count: int) -> None:
        self._load(verdicts, self.preselect(verdicts, candidates, count))

    def _load(self, verdicts: Scores, shortlist: Rows) -> None:
        self._ordinary = np.flatnonzero(np.isnan(verdicts))[:ORDINARY]
        rows = np.unique(np.concatenate([shortlist, self._ordinary, *_examples(verdicts)]))
        kept, new = np.flatnonzero(np.isin(self._rows, rows)), np.setdiff1d(rows, self._rows)
        features = self._features.take(kept) + self._papers.features(new)
        self._rows, order = rows, np.argsort(np.concatenate([self._rows[kept], new]))
        self._features = features.take(order) + self._wanted
        self._learner = Learner(self._features)

    def _fit(self, verdicts: Scores) -> Learner:
        assert self._learner
        known = verdicts[self._rows]
        weights = np.append(np.zeros(len(known)), CRITERION_WEIGHT)
        weights[:-1][np.isin(self._rows, self._ordinary) & np.isnan(known)] = -ORDINARY_WEIGHT
        accepted, rejected = _examples(known)
        weights[accepted], weights[rejected] = known[accepted], -1
        if (weights < 0).any():
            self._learner.fit(np.flatnonzero(weights), weights[weights != 0])
        return self._learner

    def _strongest_phrases(self, learner: Learner, verdicts: Scores) -> list[tuple[str, float]]:
        read = self._papers.texts(np.flatnonzero(verdicts >= HIT_FROM)[:_READ_FOR_PHRASES])
        holders: Counter[str] = Counter()
        for text in [self._criterion, self._criterion, *read]:
            holders.update(set(terms(text)))
        phrases = sorted(phrase for phrase, count in holders.items() if count >= 2)
        if not phrases:
            return []
        weights = learner.weigh(phrases)
        best = best_first(weights)[:PHRASES]
        return [(phrases[at], float(weights[at])) for at in best if weights[at] > 0]


def _examples(verdicts: Scores) -> tuple[Rows, Rows]:
    accepted, rejected = np.flatnonzero(verdicts >= HIT_FROM), np.flatnonzero(verdicts < HIT_FROM)
    return accepted[:MOST_EXAMPLES], rejected[:MOST_EXAMPLES]


def _standard(scores: Scores) -> Scores:
    present = scores[~np.isnan(scores)]
    return (scores - present.mean()) / (present.std() or 1) if len(present) else scores

"""Learns a topic from the papers that match its criterion best."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from litsieve.judging.scoring.collection import Collection, Rows, Scores, best_first
from litsieve.judging.scoring.learner import Learner

ROUNDS = (30, 40, 80, 80, 150, 150)
"""The most papers guessed relevant in each round."""
ANCHOR = 0.2
"""The say of the direct match in the next round's guesses, which holds them to the criterion."""
GUESS_FLOOR = 0.6
"""A guess scores at least this share of what the best ten do."""
NEGATIVE_CEILING = 0.5
"""No paper with a higher score is used as a counter-example, however large the topic."""
MOST_SPARED = 300
NEAR_MISSES = slice(700, 4700, 2)
"""Ranks, among possible counter-examples, of papers from the fields next to the topic."""
VOCABULARY_PAPERS = 8000
KNOWN_WEIGHT = 3.0
REJECTED_WEIGHT = 0.005
RULED_OUT_WEIGHT = 0.3


@dataclass(frozen=True)
class Start:
    """What is known before any learning."""

    direct: Scores
    likely: int
    """How many papers match well enough to be guessed relevant."""
    plausible: int
    """How many match too well to be guessed irrelevant."""
    known: Rows
    rejected: Rows
    ruled_out: Rows
    """Papers closer to what the criterion excludes than to what it includes."""


@dataclass(frozen=True)
class Topic:
    scores: Scores
    """0 for a typical irrelevant paper, and 1 for a typical example."""
    examples: Rows
    counter_examples: Rows
    near_miss: float
    """The typical score in the fields next to the topic."""


def prepare_learner(papers: Collection, start: Start, background: Rows) -> Learner:
    nearest = best_first(start.direct)[:VOCABULARY_PAPERS]
    return Learner(papers, np.union1d(nearest, background), background)


def learn_topic(
    learner: Learner,
    start: Start,
    background: Rows,
    unrelated: Rows,
    on_round: Callable[[], object],
) -> Topic:
    """Trains on its best guesses against the background and near misses, then guesses again.

    The `unrelated` rows are never relevant, so there is something to learn against even when every
    real paper is on the topic.
    """
    order = best_first(start.direct)
    direct = start.direct - np.quantile(start.direct[background], 0.25)
    direct /= max(direct[order[: min(start.likely, 50)]].mean(), 1e-3)
    spared = min(start.plausible, MOST_SPARED)
    barred = np.concatenate([start.ruled_out, start.rejected, unrelated])

    ranking, scores = direct, np.zeros(len(direct))
    for number, most in enumerate(ROUNDS):
        order = best_first(ranking)
        guesses = order[~np.isin(order, barred)][: min(most, start.likely)]
        if number and len(guesses):
            best = ranking[guesses[:10]].mean()
            guesses = guesses[ranking[guesses] >= best - (1 - GUESS_FLOOR) * abs(best)]
        positive = np.zeros(len(direct))
        positive[guesses] = 1 / np.linspace(1, 3, len(guesses))
        positive[start.known] = KNOWN_WEIGHT

        rest = order[spared:]
        rest = rest[(scores[rest] < NEGATIVE_CEILING) & (positive[rest] == 0)]
        ordinary = np.union1d(rest[np.isin(rest, background)], unrelated)
        near_misses = rest[NEAR_MISSES]
        tempting = np.intersect1d(order[: 2 * spared], start.ruled_out)
        negative = np.zeros(len(direct))
        negative[ordinary] = 1 / len(ordinary)
        negative[near_misses] += 1 / len(range(NEAR_MISSES.stop)[NEAR_MISSES])
        negative[tempting] += RULED_OUT_WEIGHT / max(len(tempting), 50)
        negative[start.rejected] += REJECTED_WEIGHT

        scores = learner.score(positive / positive.sum(), negative)
        scores -= np.median(scores[ordinary])
        scores /= max(np.average(scores, weights=positive), 0.5)
        ranking = scores + ANCHOR * direct
        on_round()

    near_miss = float(np.median(scores[near_misses])) if len(near_misses) > 100 else 0.0
    return Topic(scores, np.flatnonzero(positive), ordinary, max(near_miss, 0.0))

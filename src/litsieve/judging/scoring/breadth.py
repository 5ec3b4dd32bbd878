"""Finds the papers that plainly meet a criterion, whichever corner of it feedback settles on."""

import numpy as np
from numpy.typing import NDArray

from litsieve.judging.scoring.collection import Rows, Scores
from litsieve.judging.scoring.learner import Learner

# Shares of a criterion's requirements.
FULLY_MET = 0.8
UNMET = 0.5
LEAST_BAR = 0.6

RELATED = 0.2
"""Below this absolute match, a paper uses the criterion's words in another sense."""
NEARBY = 0.25
FEWEST_EXAMPLES = 10
MOST_EXAMPLES = 2000
NEAR_MISS_WEIGHT = 0.5


def match_broadly(
    learner: Learner,
    met: Scores,
    best: Rows,
    match: Scores,
    rejected: NDArray[np.bool_],
    background: Rows,
    unrelated: Rows,
) -> Scores:
    """The share of requirements `met`, or if greater the likeness to papers that meet them fully.

    Training is done once, on examples from all over the topic, so it cannot drift. Only papers that
    feedback `rejected` and that miss the requirements count against it. The `unrelated` rows follow
    those of the real papers.
    """
    # No paper repeats all of a wordy criterion, so its best matches may lower the bar.
    met = met * (FULLY_MET / np.clip(np.quantile(met[best], 0.75), LEAST_BAR, FULLY_MET))
    plain = np.where(match > RELATED, met, 0)
    examples = _spread(np.flatnonzero(plain >= FULLY_MET))
    if len(examples) < FEWEST_EXAMPLES:
        return plain
    outside = rejected & (met < UNMET)
    ordinary = np.union1d(background[outside[background]], unrelated)
    near_misses = _spread(np.flatnonzero(outside & (match > NEARBY)))

    positive, negative = np.zeros((2, len(met) + len(unrelated)))
    positive[examples] = 1 / len(examples)
    negative[ordinary] = 1 / len(ordinary)
    negative[near_misses] += NEAR_MISS_WEIGHT / MOST_EXAMPLES
    scores = learner.score(positive, negative)
    scores -= np.median(scores[ordinary])
    scores /= max(float(scores[examples].mean()), 0.5)
    return np.maximum(plain, scores[: len(met)])


def _spread(rows: Rows) -> Rows:
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_EXAMPLES)).astype(np.intp)]

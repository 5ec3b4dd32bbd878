"""The shape of a ranking: similarity against rank."""

import numpy as np

from litsieve.recall.similarity import Scores

_POINTS = 40


def elbow(scores: Scores) -> int:
    """The rank at which the curve lies farthest below the line between its ends."""
    if len(scores) < 3:
        return len(scores)
    sag = np.linspace(scores[0], scores[-1], len(scores)) - scores
    return int(sag.argmax()) + 1 if sag.max() > 0 else len(scores)


def curve(scores: Scores) -> list[tuple[int, float]]:
    """Ranks and their scores, closer together near the top, where the curve bends."""
    if not len(scores):
        return []
    ranks = np.unique(np.geomspace(1, len(scores), _POINTS).round().astype(int))
    return [(int(rank), float(scores[rank - 1])) for rank in ranks]

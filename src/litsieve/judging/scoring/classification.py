"""The probability that a label applies to a paper of an already screened set."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from litsieve.judging.documents import Documents, Embed
from litsieve.judging.scoring.collection import Collection, Scores, best_first, collect
from litsieve.judging.scoring.criterion import parse_criterion
from litsieve.judging.scoring.learner import Learner
from litsieve.judging.scoring.matching import match_meaning, match_words, standardise

# Log-odds for each signal and then the intercept, as printed by benchmarks/local_judge.py.
WEIGHTS_ALONE = (6.76, 0.4, 19.99, 0.0, -10.7)
WEIGHTS_TOGETHER = (5.38, -0.77, 18.46, 1.38, -8.95)

NAME_WEIGHT = 0.45
WEAK_WORDS = 0.1
FULLY_PRESENT = 0.35
"""A label whose best papers match its meaning this well is surely in the pool."""
NEGATIVE_SHARE = 0.65
ROUNDS = 2
SMALLEST_POOL = 10


def classify(
    labels: Mapping[str, str], pool: Documents, background: Documents, embed: Embed
) -> dict[str, Scores]:
    """For each label, the probability that it applies to each paper of the pool.

    `labels` maps names to descriptions. A paper may take several labels, or none.
    """
    if not len(pool) or not labels:
        return {name: np.zeros(len(pool)) for name in labels}
    # Papers are judged against each other, so a handful needs company.
    extra = max(SMALLEST_POOL - len(pool), 0)
    company = Documents(
        background.titles[:extra], background.abstracts[:extra], background.vectors[:extra]
    )
    papers, (rows, _) = collect([pool, company])
    weights = WEIGHTS_TOGETHER if len(labels) > 1 else WEIGHTS_ALONE
    probabilities = calibrate(gather(labels, papers, embed), weights)
    return dict(zip(labels, probabilities[:, rows], strict=True))


def gather(labels: Mapping[str, str], papers: Collection, embed: Embed) -> Scores:
    """Four signals for each label and paper.

    They are the label's words in the paper, the paper's standing among the others, whether the
    label is present in the pool at all, and its lead over the paper's best other label.
    """
    everything = np.arange(len(papers))
    names = [name.replace("_", " ") for name in labels]
    texts = [
        f"{name}: {parse_criterion(description).wanted}"
        for name, description in zip(names, labels.values(), strict=True)
    ]
    meanings = match_meaning(papers, texts, embed)
    learner = Learner(papers, everything, everything)

    signals = np.zeros((len(labels), len(papers), 4))
    for signal, name, text, meaning in zip(signals, names, texts, meanings, strict=True):
        words = match_words(papers, text, everything)
        # Relative to the best papers, or a longer description would lower every score.
        relative = words / max(_best(words), WEAK_WORDS)
        signal[:, 0] = np.sqrt(relative) + NAME_WEIGHT * match_words(papers, name, everything)
        signal[:, 1] = _standing(learner, _blend(meaning, words))
        signal[:, 2] = min(_best(meaning), FULLY_PRESENT)
    if len(labels) > 1:
        standings = signals[:, :, 1]
        second, first = np.sort(standings, axis=0)[-2:]
        signals[:, :, 3] = standings - np.where(standings == first, second, first)
    return signals


def calibrate(signals: Scores, weights: tuple[float, ...]) -> Scores:
    return np.asarray(expit(signals @ np.array(weights[:-1]) + weights[-1]), dtype=np.float64)


def _standing(learner: Learner, direct: Scores) -> Scores:
    """Trains on the papers that stand out against those that do not, twice."""
    ranking, learnt = direct, np.zeros(len(direct))
    for _ in range(ROUNDS):
        order = best_first(ranking)
        count = max(3, int(np.sum(ranking > 1)))
        rest = order[max(count, int((1 - NEGATIVE_SHARE) * len(order))) :]
        if not len(rest):
            break
        positive, negative = np.zeros((2, len(direct)))
        positive[order[:count]] = ranking[order[:count]].clip(min=0.1)
        negative[rest] = 1
        learnt = learner.score(positive / positive.sum(), negative / negative.sum())
        ranking = _blend(learnt, direct)
    return learnt + direct / 2


def _best(scores: Scores) -> float:
    return float(np.sort(scores)[-max(2, len(scores) // 30) :].mean())


def _blend(first: Scores, second: Scores) -> Scores:
    everything = np.arange(len(first))
    return standardise(standardise(first, everything) + standardise(second, everything), everything)

import numpy as np
from scipy.special import expit

from litsieve.judging.documents import Documents, Embed
from litsieve.judging.scoring.collection import Scores, collect, unit_rows
from litsieve.judging.scoring.criterion import parse_criterion
from litsieve.judging.scoring.learner import Learner
from litsieve.judging.scoring.matching import (
    embed_unrelated,
    match_meaning,
    match_words,
    unrelated_cosine,
)


def screen(
    include: str,
    exclude: str | None,
    pool: Documents,
    background: Documents,
    known: Documents,
    embed: Embed,
) -> Scores:
    """The probability that each paper of the pool meets the criterion."""
    if not len(pool):
        return np.zeros(0)
    text = parse_criterion(include, exclude).wanted
    papers, (rows, sample, sure) = collect([pool, background, known])
    sample = sample if len(sample) else rows
    zero = unrelated_cosine(papers, embed_unrelated(embed))
    direct = match_meaning(papers, unit_rows(embed([text]))[0], zero)
    direct += match_words(papers, text, sample)
    plausible = int((direct > 0.5).sum())
    if plausible < 10 or len(papers) - min(plausible, 300) < 10:
        return np.asarray(expit(10 * (direct[rows] - 0.6)))
    learner = Learner(papers, np.arange(len(papers)), sample)
    scores = direct
    for count in (30, 60, 100, 150):
        order = np.argsort(-scores, kind="stable")
        positive, negative = np.zeros((2, len(papers)))
        negative[order[min(plausible, 300) :]] = 1
        positive[order[: min(count, plausible // 2)]] = positive[sure] = 1
        negative[sure] = 0
        scores = learner.score(positive / positive.sum(), negative / negative.sum())
        low = np.median(scores[negative > 0])
        scores = (scores - low) / max(scores[positive > 0].mean() - low, 1e-3)
    return np.asarray(expit(8 * (scores[rows] - 0.45)))

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from litsieve.judging.documents import Documents, Embed
from litsieve.judging.scoring.collection import Scores, collect
from litsieve.judging.scoring.matching import match_meaning, match_words, standardise


def classify(
    labels: Mapping[str, str], pool: Documents, background: Documents, embed: Embed
) -> dict[str, Scores]:
    """The probability that each label applies to each paper of the pool."""
    if not len(pool):
        return {name: np.zeros(0) for name in labels}
    papers, (rows,) = collect([pool])
    result = {}
    for name, description in labels.items():
        text = f"{name}: {description}"
        direct = match_meaning(papers, [text], embed)[0]
        direct += match_words(papers, text, rows)
        result[name] = np.asarray(expit(3 * standardise(direct, rows)[rows] - 1))
    return result

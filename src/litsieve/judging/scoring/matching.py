"""How well each paper matches a sentence, before anything is learnt."""

import numpy as np
from numpy.typing import NDArray

from litsieve.judging.documents import Embed
from litsieve.judging.scoring.collection import Collection, Rows, Scores, unit_rows
from litsieve.judging.scoring.terms import WORD_COLUMNS, count_terms

PAIR_WEIGHT = 0.3
SATURATION = 0.8
LENGTH_PENALTY = 0.75

# Models differ in the cosine of unrelated texts, from about 0 to about 0.7. The background cannot
# tell us where that zero lies, since a whole corpus may be on one topic. These sentences can.
UNRELATED = (
    "Describes the glazes of medieval pottery.",
    "Measures the breeding success of seabirds.",
    "Compares inheritance tax between countries.",
    "Proves a theorem on prime numbers.",
    "Reports outcomes of knee surgery.",
    "Dates layers of volcanic rock.",
    "Interprets nineteenth-century lyric poetry.",
    "Tests the corrosion of steel bridges.",
    "Observes the orbits of distant comets.",
)


def embed_unrelated(embed: Embed) -> NDArray[np.float32]:
    return unit_rows(embed(UNRELATED))


def match_meaning(papers: Collection, query: NDArray[np.float32], zero: float) -> Scores:
    """Cosine, rescaled so that unrelated text scores 0 and the same text 1 with any model."""
    return ((papers.vectors @ query).astype(np.float64) - zero) / max(1 - zero, 1e-6)


def unrelated_cosine(papers: Collection, unrelated: NDArray[np.float32]) -> float:
    return float(np.median(unrelated @ papers.vectors.mean(axis=0)))


def match_words(papers: Collection, text: str, reference: Rows) -> Scores:
    """BM25 as a share of its greatest possible value, with rarity taken from `reference`."""
    terms = count_terms([text]).indices
    if not len(terms):
        return np.zeros(len(papers))
    counts = papers.counts[:, terms]
    holders = counts[reference].getnnz(axis=0)
    weights = np.log((len(reference) + 2) / (holders + 1))
    weights *= np.where(terms < WORD_COLUMNS, 1, PAIR_WEIGHT)
    lengths = np.asarray(papers.counts.sum(axis=1), dtype=np.float64).ravel()
    damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * lengths / max(lengths.mean(), 1))
    counts.data = counts.data / (counts.data + np.repeat(damping, np.diff(counts.indptr)))
    return np.asarray(counts @ weights / weights.sum(), dtype=np.float64)


def standardise(scores: Scores, reference: Rows) -> Scores:
    sample = scores[reference]
    return (scores - float(sample.mean())) / max(float(sample.std()), 1e-3)

"""How well each paper matches a sentence, before anything is learnt."""

from collections.abc import Sequence

import numpy as np

from litsieve.judging.documents import Embed
from litsieve.judging.scoring.collection import Collection, Rows, Scores, unit_rows
from litsieve.judging.scoring.terms import WORD_COLUMNS, count_terms

PAIR_WEIGHT = 0.3
SATURATION = 0.8
LENGTH_PENALTY = 0.75
CORE_SHARE = 0.15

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


def match_meaning(papers: Collection, texts: Sequence[str], embed: Embed) -> Scores:
    """A row of cosines for each text, rescaled so that unrelated text scores 0 with any model."""
    zero = float(np.median(unit_rows(embed(UNRELATED)) @ papers.vectors.mean(axis=0)))
    cosines = (unit_rows(embed(texts)) @ papers.vectors.T).astype(np.float64)
    return (cosines - zero) / max(1 - zero, 1e-6)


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


def match_core(papers: Collection, examples: Rows, reference: Rows) -> Scores:
    """Use of the terms that most examples share, scaled so that the examples average 1.

    A classifier's score falls for a paper that applies the topic in an unusual field. This one does
    not, as long as the paper calls the topic by its usual names.
    """
    terms, holders = np.unique(papers.counts[examples].indices, return_counts=True)
    shares = holders / len(examples)
    terms, shares = terms[shares > CORE_SHARE], shares[shares > CORE_SHARE]
    counts = papers.counts[:, terms]
    usual = (counts[reference].getnnz(axis=0) + 1) / (len(reference) + 2)
    counts.data = counts.data / (counts.data + SATURATION)
    scores: Scores = counts @ (shares**2 * np.log(shares / usual).clip(min=0))
    floor = float(np.median(scores[reference])) if len(reference) else 0.0
    return (scores - floor) / max(float(scores[examples].mean()) - floor, 0.1)


def standardise(scores: Scores, reference: Rows) -> Scores:
    sample = scores[reference]
    return (scores - float(sample.mean())) / max(float(sample.std()), 1e-3)

"""The phrases that a set's papers took up in a period."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc

from litsieve.corpus.scope import Rule, Scope
from litsieve.recall.keyword import match_phrases
from litsieve.reporting.phrases.terms import (
    Floats,
    Sampled,
    contrasting_terms,
    sample,
    usage_sample,
)
from litsieve.reporting.phrases.variants import Term
from litsieve.store.arrays import unpack_integers
from litsieve.store.database import Database
from litsieve.store.queries import query

BASELINE = timedelta(days=730)
FEWEST_PAPERS = 10
"""In the period, and before it."""
# A phrase has appeared once it keeps up this part of the share that it has in the period.
_TAKE_OFF = 0.2
_BY_CHANCE = 0.01
_FEWEST_FOR_A_RATE = 10
_RATES = np.linspace(-1, 1.5, 501)
_MOST_VARIANTS = 5


@dataclass(frozen=True)
class EmergingPhrase:
    phrase: str
    variants: list[str]
    """Other phrases that mostly stand in the same papers."""
    papers: int
    """In the period. This and every figure below count the set's papers as `keyword` would."""
    share: float
    papers_before: int
    share_before: float
    first_seen: str
    appeared: str
    """The month from which it stayed in use."""
    monthly_growth: float | None
    """Of its share, from then to the period's end: 0.1 is 10% a month. None with too few papers."""
    months: dict[str, int]
    """From `first_seen` to the set's last month."""


@dataclass(frozen=True)
class Emergence:
    since: date
    until: date
    papers: int
    papers_before: int
    """In the two years before the period, with which it is compared."""
    phrases: list[EmergingPhrase]


def emerging_phrases(
    database: Database, papers: Scope, since: date, until: date, limit: int = 20
) -> Emergence:
    timeline = _Timeline(database, papers, since, until)
    sizes = int(timeline.in_period.sum()), int(timeline.before.sum())
    if not limit or min(sizes) < FEWEST_PAPERS:
        return Emergence(since, until, *sizes, [])
    now = sample(database, _between(papers, since, until))
    before = sample(database, _between(papers, since - BASELINE, since - timedelta(days=1)))
    extra = usage_sample(database, papers.sequence, [*now, *before])
    baselines = [
        np.append(weights, np.zeros(len(extra)))
        for weights in (np.ones(len(before)), _to_match_fields(before, now))
    ]
    terms = contrasting_terms(now, baselines, [*before, *extra], _score)
    described = (timeline.describe(term) for term in terms)
    found = list(islice(filter(None, described), limit))
    return Emergence(since, until, *sizes, found)


def _between(papers: Scope, since: date, until: date) -> Scope:
    return papers.narrowed([Rule("since", since.isoformat()), Rule("until", until.isoformat())])


def _score(papers: Floats, contrast: Floats) -> Floats:
    # A gentle power of the count, or a slight rise of a common phrase would outrank a new one.
    return np.asarray(np.log(contrast) * papers**0.4)


def _to_match_fields(before: Sequence[Sampled], now: Sequence[Sampled]) -> Floats:
    """Weights under which a field that the corpus merely covers better brings no new phrases."""
    had, has = (Counter(paper.category for paper in papers) for papers in (before, now))
    prior = 10
    return np.array(
        [
            (has[paper.category] * len(before) / len(now) + prior) / (had[paper.category] + prior)
            for paper in before
        ]
    )


class _Timeline:
    def __init__(self, database: Database, papers: Scope, since: date, until: date) -> None:
        self._database, self._sequence = database, papers.sequence
        parts = {"papers": papers.papers(), "has_month": query("trends.has_month")}
        packed = database.value(query("trends.packed_days", **parts))
        self._keys, numbers = unpack_integers(packed).reshape(-1, 2).T
        days = numbers.astype("datetime64[D]")
        self._months = days.astype("datetime64[M]").astype(np.int64)
        self.in_period = (days >= np.datetime64(since)) & (days <= np.datetime64(until))
        self.before = (days >= np.datetime64(since - BASELINE)) & (days < np.datetime64(since))

    def describe(self, term: Term) -> EmergingPhrase | None:
        """None if the exact counts could well be chance, by a binomial test."""
        holds = np.isin(self._keys, match_phrases(self._database, [term.phrase], self._sequence))
        share, share_before = holds[self.in_period].mean(), holds[self.before].mean()
        papers, papers_before = int(holds[self.in_period].sum()), int(holds[self.before].sum())
        sizes = self.in_period.sum(), self.before.sum()
        if bdtrc(papers - 1, papers + papers_before, sizes[0] / sum(sizes)) > _BY_CHANCE:
            return None
        first = self._months[holds].min()
        totals = np.bincount(self._months[self._months >= first] - first)
        counts = np.bincount(self._months[holds] - first, minlength=len(totals))
        names = [str(np.datetime64(int(first + at), "M")) for at in range(len(totals))]
        end = self._months[self.in_period].max() - first + 1
        surplus = np.cumsum((counts - _TAKE_OFF * share * totals)[:end][::-1])
        start = end - 1 - int(surplus.argmax())
        return EmergingPhrase(
            phrase=term.phrase,
            variants=term.variants[:_MOST_VARIANTS],
            papers=papers,
            share=float(share),
            papers_before=papers_before,
            share_before=float(share_before),
            first_seen=names[0],
            appeared=names[start],
            monthly_growth=monthly_growth(counts[start:end], totals[start:end]),
            months=dict(zip(names, counts.tolist(), strict=True)),
        )


def monthly_growth(counts: NDArray[np.int64], totals: NDArray[np.int64]) -> float | None:
    """By Poisson regression, whose fit is the rate that gives the papers' mean month."""
    if np.count_nonzero(totals) < 3 or counts.sum() < _FEWEST_FOR_A_RATE:
        return None
    months = np.arange(len(counts))
    exponents = np.outer(_RATES, months)
    expected = totals * np.exp(exponents - exponents.max(axis=1, keepdims=True))
    mean_months = expected @ months / expected.sum(axis=1)
    return float(np.expm1(np.interp(counts @ months / counts.sum(), mean_months, _RATES)))

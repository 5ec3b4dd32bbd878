"""What a uniform random sample says about the papers outside it."""

from bisect import bisect_left
from collections.abc import Callable
from math import ceil, floor

import numpy as np
from scipy.special import bdtr, gammaln

RISK = 0.05
"""The chance that a stated bound is too low."""
_FIRST_RISK = 0.03
_GROWTH = 1.5


def at_most(population: int, sample: int, hits: int, risk: float = RISK) -> int:
    """The exact hypergeometric upper confidence limit on the hits outside the sample."""

    def chance(missed: int) -> float:
        drawn, total = np.arange(hits + 1), missed + hits
        drawn = drawn[sample - drawn <= population - total]
        ways = _log_choose(total, drawn) + _log_choose(population - total, sample - drawn)
        return float(np.exp(ways - _log_choose(population, sample)).sum())

    return _most_plausible(population - sample, chance, risk)


def at_most_by_share(outside: int, share: float, hits: int, risk: float = RISK) -> int:
    """The binomial limit, for a sample drawn in parts that each took `share` of their papers.

    The hits are then a sum of independent trials, whose lower tail is no heavier than the
    binomial's with the same mean (Hoeffding 1956).
    """
    return _most_plausible(outside, lambda missed: float(bdtr(hits, missed + hits, share)), risk)


def estimate(outside: int, share: float, hits: int, expected: float) -> int:
    """The hits outside the sample: its own, scaled up.

    With none, that would say 0 whatever the sample's size. So it is then the posterior median
    under a heavy-tailed (log-Cauchy) prior around `expected`.
    """
    if not outside or share >= 1:
        return 0
    if hits:
        return round(hits * (1 - share) / share)
    missed = np.arange(outside + 1)
    spread = np.log((missed + 0.5) / (expected + 0.5))
    log_prior = -np.log(missed + 0.5) - np.log1p(spread**2)
    log_posterior = log_prior + missed * np.log1p(-share)
    cumulative = np.exp(log_posterior - log_posterior.max()).cumsum()
    return int(np.searchsorted(cumulative, cumulative[-1] / 2))


def sample_for(population: int, missed: int, risk: float = RISK) -> int:
    """The size of sample that, if it has no hit, shows that at most `missed` are outside it."""
    return min(ceil(population * (1 - risk ** (1 / (missed + 1)))), population)


def sample_to_halve(population: int, sample: int, hits: int, risk: float = RISK) -> int:
    """The size of sample that would halve the bound, if hits went on at the same rate."""
    half, rate = at_most(population, sample, hits, risk) // 2, hits / max(sample, 1)

    def suffices(size: int) -> bool:
        return at_most(population, size, round(rate * size), risk) <= half

    return bisect_left(range(population), True, lo=sample, key=suffices)


def allowed_misses(found: int, recall: float) -> int:
    return floor(found * (1 - recall) / recall + 1e-9)


def plan_looks(population: int, most: int, found: int, recall: float) -> list[tuple[int, float]]:
    """Growing sizes of sample, each with its part of the risk, fixed before any paper is drawn.

    The parts add up to RISK, so the bound holds at whichever look the sampling stops (Bonferroni).
    """
    most = min(most, population)
    sizes = [min(sample_for(population, allowed_misses(found, recall), _FIRST_RISK), most)]
    while sizes[-1] < most:
        sizes.append(min(ceil(sizes[-1] * _GROWTH), most))
    if len(sizes) == 1:
        return [(most, RISK)]
    later = (RISK - _FIRST_RISK) / (len(sizes) - 1)
    return [(sizes[0], _FIRST_RISK), *((size, later) for size in sizes[1:])]


def judge_misses(rejected: int, checked: int, relevant: int) -> tuple[int, int]:
    """Relevant papers among those that the judge rejected and nobody checked: about, and at most.

    A person checked a uniform random sample of the `rejected`, and found some of it `relevant`.
    """
    if not 0 <= relevant <= checked <= rejected or not checked:
        raise ValueError(f"{relevant} relevant of {checked} checked of {rejected} is no sample")
    return round(relevant / checked * (rejected - checked)), at_most(rejected, checked, relevant)


def _most_plausible(outside: int, chance: Callable[[int], float], risk: float) -> int:
    """The most misses under which so few hits still have more than `risk` of a chance."""
    return bisect_left(range(1, outside + 1), True, key=lambda missed: chance(missed) <= risk)


def _log_choose(total: "int | np.ndarray", chosen: "int | np.ndarray") -> np.ndarray:
    return np.asarray(gammaln(total + 1) - gammaln(chosen + 1) - gammaln(total - chosen + 1))

"""The sweep's course and bounds, with no database."""

from fractions import Fraction
from math import ceil, comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsieve.reviews.completeness import JudgeMisses
from litsieve.reviews.sweeping import bounds, statement
from litsieve.reviews.sweeping.course import Course, Goal


def chance_of(hits, population, relevant, sample):
    ways = comb(relevant, hits) * comb(population - relevant, sample - hits)
    return Fraction(ways, comb(population, sample))


def course_over(truth, budget=None, recall=None):
    """The search goes down the papers in order; the screen had the first 20."""
    screened = np.arange(len(truth)) < 20
    return Course(
        Goal(budget, recall, 0.2),
        lambda _, candidates, count: np.flatnonzero(candidates)[:count],
        truth.take,
        np.where(screened, truth, np.nan),
        np.full(len(truth), np.nan),
        screened,
    )


def topic(size, easy, hidden):
    truth = np.zeros(size)
    truth[:easy] = truth[size - hidden :] = 1
    return truth


def priorities(size, seed=0):
    return np.random.default_rng(seed).random(size)


@given(st.integers(0, 60), st.integers(0, 30), st.integers(0, 30))
def test_the_bound_is_the_exact_limit(outside, rejected, hits):
    sample, risk = rejected + hits, 0.0501
    plausible = [
        missed
        for missed in range(outside + 1)
        if sum(chance_of(k, outside + sample, missed + hits, sample) for k in range(hits + 1))
        > risk
    ]
    assert bounds.at_most(outside + sample, sample, hits, risk) == max(plausible)


@pytest.mark.parametrize("relevant", [1, 9, 10, 25, 60, 150])
def test_the_bound_by_share_holds_for_a_sample_drawn_in_parts(relevant):
    limits = [bounds.at_most_by_share(300, 0.25, hits) for hits in range(101)]
    for first in (0, relevant // 2, relevant):
        held = sum(
            chance_of(a, 200, first, 50) * chance_of(b, 200, relevant - first, 50)
            for a in range(min(first, 50) + 1)
            for b in range(min(relevant - first, 50) + 1)
            if relevant - a - b <= limits[a + b]
        )
        assert held >= 0.95


def test_the_estimate_follows_the_search_without_hits_and_the_sample_with_them():
    assert bounds.estimate(100_000, 0.01, 0, expected=0) <= 1
    assert 3 <= bounds.estimate(100_000, 0.01, 0, expected=6) <= 8
    assert bounds.estimate(100_000, 0.01, 10, expected=6) == pytest.approx(990, rel=0.1)


@pytest.mark.parametrize("budget", [1, 2, 50, 600, 3_000])
@pytest.mark.parametrize("easy", [0, 60, 4_000])
def test_the_budget_is_spent_and_a_third_at_least_on_the_sample(budget, easy):
    course = course_over(topic(5_000, easy, 0), budget)
    sampling = course.begin(priorities(5_000))
    assert course.searched.sum() + course.sampled.sum() == budget
    assert sampling.size == course.sampled.sum() >= ceil(budget / 3)
    if not course.sample_hits:
        third = bounds.at_most(sampling.population, ceil(budget / 3), 0)
        assert course.remaining(sampling)[1] <= third


def test_a_search_that_runs_dry_leaves_its_budget_to_the_sample():
    course = course_over(topic(5_000, 60, 0), 3_000)
    assert course.begin(priorities(5_000)).size > 2_000


@pytest.mark.parametrize("goal", [{"budget": 300}, {"recall": 0.9}])
def test_the_bound_holds_and_is_not_idle(goal):
    truth, held = topic(2_000, 100, 14 if "recall" in goal else 70), []
    for seed in range(300):
        course = course_over(truth, **goal)
        sampling = course.begin(priorities(2_000, seed))
        held.append(truth[course.unseen].sum() <= course.remaining(sampling)[1])
    assert 0.93 <= np.mean(held) < 1


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.integers(0, 5_000), st.floats(0.5, 0.999))
def test_the_looks_share_one_risk(population, most, found, recall):
    sizes, risks = zip(*bounds.plan_looks(population, most, found, recall), strict=True)
    assert sum(risks) == pytest.approx(bounds.RISK)
    assert list(sizes) == sorted(set(sizes))
    assert sizes[-1] == min(population, most)


def test_a_target_stops_the_sample_early_or_is_said_to_be_missed():
    truth = topic(20_000, 400, 0)
    free, capped = course_over(truth, recall=0.95), course_over(truth, 900, 0.95)
    shown, missed = (statement.from_sample(c, c.begin(priorities(20_000))) for c in (free, capped))
    assert shown.fields["target_shown"]
    assert shown.fields["missed_at_most"] <= 400 / 19
    assert free.unseen.sum() > 15_000
    assert missed.fields["target_shown"] is False
    assert "95% recall is not shown" in " ".join(missed.sentences)
    assert capped.searched.sum() + capped.sampled.sum() == 900


def test_the_stated_cost_halves_the_bound():
    course = course_over(topic(50_000, 100, 0), 1_000)
    sampling = course.begin(priorities(50_000))
    said = statement.from_sample(course, sampling).fields
    larger = bounds.at_most(sampling.population, sampling.size + said["halving_cost"], 0)
    assert larger == pytest.approx(said["missed_at_most"] / 2, rel=0.05)


def test_the_bound_holds_if_the_judge_fails_on_just_the_relevant_papers():
    truth = topic(3_000, 30, 500)
    course = course_over(np.where(np.arange(3_000) >= 2_500, np.nan, truth), 300)
    sampling = course.begin(priorities(3_000))
    assert course.remaining(sampling)[1] >= 500
    assert course.found.sum() == 30


def test_excluding_a_hit_of_the_sample_does_not_lower_the_bound():
    course = course_over(topic(3_000, 30, 300), 300)
    sampling = course.begin(priorities(3_000))
    before = course.remaining(sampling)
    course.decided[course.sampled & course.found] = 0
    assert course.found.sum() == 30
    assert course.remaining(sampling) == before


def test_the_judges_own_misses():
    misses = JudgeMisses.of(rejected=2_100, checked=100, relevant=2)
    assert misses.missed_estimate == 40
    limit = misses.missed_at_most + 2
    below, above = (sum(chance_of(k, 2_100, n, 100) for k in range(3)) for n in (limit, limit + 1))
    assert below > 0.05 >= above
    assert f"about 40 more, and at most {misses.missed_at_most}" in misses.statement
    assert JudgeMisses.of(50, 50, 3).missed_at_most == 0
    with pytest.raises(ValueError, match="no sample"):
        JudgeMisses.of(10, 0, 0)

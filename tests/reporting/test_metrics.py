"""Each figure against its plain definition."""

from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsieve.reporting.metrics import measure

PAPERS = st.lists(
    st.tuples(st.booleans(), st.integers(0, 20).map(lambda n: n / 20)), min_size=2, max_size=60
)


def measured(papers, thresholds=()):
    return measure(*map(np.array, zip(*papers, strict=True)), thresholds)


@given(PAPERS.filter(lambda papers: len({label for label, _ in papers}) == 2))
def test_figures_match_their_definitions(papers):
    yes, no = ([p for label, p in papers if label is side] for side in (True, False))

    def found(cut):
        return sum(p >= cut for p in yes)

    def kept(cut):
        return sum(p >= cut for _, p in papers)

    metrics = measured(papers, [0.2])
    assert metrics.auc == pytest.approx(mean((a > b) + (a == b) / 2 for a in yes for b in no))
    assert metrics.average_precision == pytest.approx(mean(found(p) / kept(p) for p in yes))
    enough = max(p for p in yes if 100 * found(p) >= 95 * len(yes))
    assert metrics.threshold_95 == enough
    assert metrics.wss_95 == pytest.approx(0.95 - kept(enough) / len(papers))
    assert metrics.brier == pytest.approx(mean((p - label) ** 2 for label, p in papers))
    gaps = [0] * 10
    for label, p in papers:
        gaps[min(round(20 * p) // 2, 9)] += p - label
    assert metrics.ece == pytest.approx(sum(map(abs, gaps)) / len(papers))
    [cut] = metrics.thresholds
    assert (cut.kept, cut.found, cut.recall) == (kept(0.2), found(0.2), found(0.2) / len(yes))
    assert cut.precision == (found(0.2) / kept(0.2) if kept(0.2) else None)


def test_one_paper_in_twenty_may_be_missed():
    papers = [(True, 0.9)] * 19 + [(False, 0.1)] * 79 + [(True, 0.0), (False, 0.9)]
    assert measured(papers).wss_95 == pytest.approx(0.75)


@pytest.mark.parametrize(("label", "recall"), [(True, 0.5), (False, None)])
def test_one_class_leaves_the_ranking_undefined(label, recall):
    metrics = measured([(label, 0.9), (label, 0.1)], [0.5])
    assert (metrics.auc, metrics.average_precision, metrics.wss_95) == (None, None, None)
    assert metrics.thresholds[0].recall == recall

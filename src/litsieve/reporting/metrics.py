"""How well probabilities agree with known labels."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, roc_auc_score

Truth = NDArray[np.bool_]
Probabilities = NDArray[np.float64]

TARGET_RECALL = 0.95
BINS = 10


@dataclass(frozen=True)
class Cut:
    """What a threshold keeps."""

    threshold: float
    kept: int
    found: int
    recall: float | None
    precision: float | None


@dataclass(frozen=True)
class Bin:
    """The papers from `low` to under `high`; the last bin takes 1 too."""

    low: float
    high: float
    papers: int
    mean_probability: float
    share_included: float


@dataclass(frozen=True)
class Metrics:
    """None stands for a figure that the labels leave undefined, as AUC is with one class."""

    auc: float | None
    average_precision: float | None
    wss_95: float | None
    """The share of papers not read, likeliest first, on reaching 95% recall, less 5%."""
    threshold_95: float | None
    """The highest threshold with that recall."""
    brier: float
    ece: float
    """The mean gap between probability and frequency over the bins, weighted by their papers."""
    thresholds: list[Cut]
    reliability: list[Bin]


def measure(truth: Truth, probabilities: Probabilities, thresholds: Iterable[float]) -> Metrics:
    """For at least one paper. Papers with equal probabilities are always read together."""
    auc = precision = saved = enough = None
    if truth.any():
        needed = int(np.ceil(round(TARGET_RECALL * truth.sum(), 6)))
        enough = float(np.sort(probabilities[truth])[-needed])
    if enough is not None and not truth.all():
        auc = float(roc_auc_score(truth, probabilities))
        precision = float(average_precision_score(truth, probabilities))
        saved = float(np.mean(probabilities < enough)) - (1 - TARGET_RECALL)
    bins = _reliability(truth, probabilities)
    gaps = sum(one.papers * abs(one.mean_probability - one.share_included) for one in bins)
    return Metrics(
        auc=auc,
        average_precision=precision,
        wss_95=saved,
        threshold_95=enough,
        brier=float(np.mean((probabilities - truth) ** 2)),
        ece=gaps / len(truth),
        thresholds=[cut_at(truth, probabilities, one) for one in sorted(set(thresholds))],
        reliability=bins,
    )


def cut_at(truth: Truth, probabilities: Probabilities, threshold: float) -> Cut:
    keeps = probabilities >= threshold
    kept, found, included = int(keeps.sum()), int(truth[keeps].sum()), int(truth.sum())
    recall, precision = found / included if included else None, found / kept if kept else None
    return Cut(threshold, kept, found, recall, precision)


def _reliability(truth: Truth, probabilities: Probabilities) -> list[Bin]:
    places = np.digitize(probabilities, np.arange(1, BINS) / BINS)
    bins = []
    for place in np.unique(places).tolist():
        inside = places == place
        means = float(probabilities[inside].mean()), float(truth[inside].mean())
        bins.append(Bin(place / BINS, (place + 1) / BINS, int(inside.sum()), *means))
    return bins

"""An evaluation as a picture: work saved, the effect of the threshold, and calibration."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from litsieve.errors import InputError
from litsieve.files import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from litsieve.reporting.evaluation import Evaluation

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#777777"
_GUIDE: dict[str, Any] = {"color": _GREY, "linewidth": 0.8, "linestyle": "--"}


def plot_format(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in (".png", ".svg") or path.is_dir():
        raise InputError(f"A plot cannot be saved as {path}. Name a file ending in .png or .svg.")
    return suffix[1:]


def draw(evaluation: "Evaluation", path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    kind = plot_format(path)
    figure = Figure(figsize=(13, 4.6), layout="constrained")
    panels = figure.subplots(1, 3)
    for axes, panel in zip(panels, (_work_saved, _thresholds, _calibration), strict=True):
        panel(axes, evaluation)
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=3, frameon=False)
    panels[0].xaxis.set_major_formatter(PercentFormatter(1))
    title = (
        f"{Path(evaluation.file).name}: {evaluation.included:,} of {evaluation.papers:,} papers "
        f"included. Judge: {evaluation.judge}"
    )
    if evaluation.not_judged:
        title += f". {evaluation.not_judged:,} not judged, and left out"
    figure.suptitle(title, parse_math=False)
    with replacing(path) as draft:
        figure.savefig(draft, format=kind, dpi=130)


def _work_saved(axes: "Axes", evaluation: "Evaluation") -> None:
    truth, metrics = evaluation.truth, evaluation.metrics
    axes.plot([0, 1], [0, 1], **_GUIDE, label="random order")
    if truth.any():
        # One point for each probability, since equal ones have no order.
        _, places, sizes = np.unique(
            -evaluation.probabilities, return_inverse=True, return_counts=True
        )
        read = np.r_[0, sizes.cumsum()] / len(truth)
        found = np.r_[0, np.bincount(places, truth).cumsum()] / truth.sum()
        axes.plot(read, found, color=_BLUE, label="likeliest first")
        kept = np.mean(evaluation.probabilities >= evaluation.threshold)
        axes.plot(kept, evaluation.recall or 0, "o", color=_ORANGE, label="threshold")
    title = "Work saved: needs both kinds of label"
    if metrics.wss_95 is not None:
        title = f"Work saved: WSS@95 {metrics.wss_95:.1%}, AUC {metrics.auc:.3f}"
    axes.set(title=title, xlabel="Papers read", ylabel="Included papers found")


def _thresholds(axes: "Axes", evaluation: "Evaluation") -> None:
    from litsieve.reporting.metrics import cut_at

    truth, steps = evaluation.truth, np.arange(201) / 200
    cuts = [cut_at(truth, evaluation.probabilities, step) for step in steps]
    for label, colour, values in (
        ("recall", _BLUE, [cut.recall for cut in cuts]),
        ("precision", _ORANGE, [cut.precision for cut in cuts]),
        ("papers kept", _GREY, [cut.kept / len(truth) for cut in cuts]),
    ):
        axes.plot(steps, np.array(values, dtype=float), color=colour, label=label)
    axes.axvline(evaluation.threshold, **_GUIDE)
    axes.set(title=f"The threshold, now {evaluation.threshold:g}", xlabel="Threshold")


def _calibration(axes: "Axes", evaluation: "Evaluation") -> None:
    metrics = evaluation.metrics
    stated = [one.mean_probability for one in metrics.reliability]
    seen = [one.share_included for one in metrics.reliability]
    shares = np.array([one.papers for one in metrics.reliability]) / len(evaluation.truth)
    axes.plot([0, 1], [0, 1], **_GUIDE, label="calibrated")
    axes.plot(stated, seen, color=_BLUE, label="judge (area: papers)")
    axes.scatter(stated, seen, s=8 + 400 * shares, color=_BLUE, clip_on=False)
    axes.set(
        title=f"Calibration: ECE {metrics.ece:.3f}, Brier {metrics.brier:.3f}",
        xlabel="Probability given",
        ylabel="Share included",
    )

"""Papers per month, as images to put inside a page."""

import io
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from litsieve.reporting.trends import Month

_INK = "#24527a"
_MOST_LABELS = 8
_MOST_MONTHS = 24
_LONGEST_NAME = 30
# A label's name is text, whatever dollar signs it has.
_STYLE: dict[Any, Any] = {
    "date.converter": "concise",
    "text.parse_math": False,
    "font.size": 9,
    "svg.hashsalt": "litsieve",
}


@matplotlib.rc_context(_STYLE)
def plot_months(months: Sequence[Month]) -> str | None:
    if len(months) < 2:
        return None
    figure, (counts, shares) = _panels("Papers per month", "Share of the corpus")
    days = _days(months)
    counts.bar(days, [one.papers for one in months], 25, color=_INK, align="edge")
    shares.plot(days, np.array([one.share for one in months], float), color=_INK)
    return _as_address(figure)


@matplotlib.rc_context(_STYLE)
def plot_labels(months: Sequence[Month]) -> str | None:
    """The largest labels."""
    if len(months) < 2:
        return None
    totals = {name: sum(one.labels[name] for one in months) for name in months[0].labels}
    names = sorted(totals, key=lambda name: -totals[name])[:_MOST_LABELS]
    # Over years, several monthly lines are a tangle.
    unit, step = ("quarter", 3) if len(months) > _MOST_MONTHS else ("month", 1)
    # The last period is whole, so that the lines do not end in a false dip.
    months = months[len(months) % step :]
    figure, (counts, shares) = _panels(f"Papers per {unit}", "Share of the corpus")
    days, lines = _days(months[step // 2 :: step]), []
    corpus = np.reshape([one.corpus for one in months], (-1, step)).sum(axis=1)
    for name in names:
        hits = np.reshape([one.labels[name] for one in months], (-1, step)).sum(axis=1)
        lines += counts.plot(days, hits, linewidth=1.3)
        shares.plot(days, hits / np.where(corpus, corpus, np.nan), linewidth=1.3)
    shown = [name[:_LONGEST_NAME] for name in names]
    figure.legend(lines, shown, loc="outside lower center", ncols=4, frameon=False)
    return _as_address(figure)


def _days(months: Sequence[Month]) -> list[np.datetime64]:
    return [np.datetime64(one.month, "D") for one in months]


def _panels(*titles: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(8, 2.9), layout="constrained")
    counts, shares = figure.subplots(1, 2)
    for axes, title in zip((counts, shares), titles, strict=True):
        axes.set_title(title, loc="left", fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
    counts.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    shares.yaxis.set_major_formatter(PercentFormatter(1))
    return figure, [counts, shares]


def _as_address(figure: Figure) -> str:
    for axes in figure.axes:
        axes.set_ylim(bottom=0)
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{b64encode(image.getvalue()).decode()}"

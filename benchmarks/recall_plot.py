"""The plot of benchmarks/recall.py, for its largest corpus."""

import matplotlib
from matplotlib.figure import Figure
from recall_keywords import BANDS

OURS, PEERS = "#1f6feb", ("#6e7781", "#bf8700")
BARS = {
    "litsieve": "exact",
    "faiss": "faiss",
    "pgvector, tuned": "pgvector",
    "pgvector": "pgvector, usual",
}


def plot(results, path):
    size = max(int(name.split()[0]) for name in results)
    runs = {
        int(name.split()[1]): run for name, run in results.items() if name.startswith(f"{size} ")
    }
    figure = Figure(figsize=(12, 3.6), layout="constrained")
    exact, graphs, words = figure.subplots(1, 3)
    for (dimensions, run), colour in zip(sorted(runs.items()), (OURS, PEERS[1]), strict=False):
        for name, key in BARS.items():
            if ms := run.get("exact", {}).get(key):
                shade = OURS if name == "litsieve" else PEERS[0]
                exact.bar_label(
                    exact.barh(f"{name}, {dimensions:,}", ms, color=shade), fmt="{:,.0f}", padding=3
                )
        curve = run.get("approximate", {}).get("curve", [])
        points = sorted((p["width"], p["ms"], p["recall"]) for p in curve if p["multiple"] == 1)
        graphs.plot(
            *list(zip(*points, strict=True))[1:], "o-", c=colour, label=f"{dimensions:,} dimensions"
        )
        for width, *place in points:
            graphs.annotate(width, place, (4, -11), textcoords="offset points", size=8, c=colour)
    found = runs.get(384, {}).get("keywords", {})
    for name, colour in zip(("count", "Parallax", "tantivy"), (OURS, *PEERS), strict=True):
        if name in found:
            label = "litsieve" if name == "count" else name
            words.plot(
                list(BANDS), [found[name][band] for band in BANDS], "o-", c=colour, label=label
            )
    exact.set(title=f"Exact top 5,000 of {size:,}", xlabel="ms", xscale="log", xmargin=0.2)
    exact.invert_yaxis()
    graphs.set(title="Approximate top 100, by search width", xlabel="ms", ylabel="recall")
    graphs.axhline(0.99, c=PEERS[0], ls=":")
    words.set(title="Counting a phrase", ylabel="ms", yscale="log")
    words.tick_params(axis="x", labelsize=8)
    for axes in (graphs, words):
        axes.legend(frameon=False)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "litsieve"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})

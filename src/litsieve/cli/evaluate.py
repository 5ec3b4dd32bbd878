"""The command `litsieve evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

import litsieve
from litsieve.cli.output import AsJson, print_json, print_notes, print_table
from litsieve.errors import InputError, suggest
from litsieve.progress import say
from litsieve.settings import JudgeName

if TYPE_CHECKING:
    from litsieve.reporting.evaluation import Evaluation

app = typer.Typer()

_JUDGES = get_args(JudgeName)
_MISSES_SHOWN = 5
_TITLE_WIDTH = 80


@app.command(
    epilog='Example: litsieve evaluate screened.csv --include "Tests a nudge." --plot judge.png'
)
def evaluate(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)],
    include: Annotated[str, typer.Option(metavar="TEXT", help="What a relevant paper does.")],
    exclude: Annotated[str | None, typer.Option(metavar="TEXT", help="What to leave out.")] = None,
    judge: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{', '.join(_JUDGES)}. Default: the setting."),
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="T", help="Keep papers from here up. Default: 0.2.")
    ] = None,
    label_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column, or RIS tag, of the labels.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the result, as .png or .svg.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what judging would cost, and stop.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Measure a judge on papers that you have labelled: recall, precision, calibration, work saved.

    FILE is any file that `import` reads, with a column such as `included` holding 1 and 0. Its
    papers do not join the corpus.
    """
    from litsieve.reporting.evaluation_plot import plot_format

    if judge is not None and judge not in _JUDGES:
        raise InputError(f"There is no judge '{judge}'. {suggest(judge, _JUDGES)}")
    if plot:
        plot_format(plot)
    with litsieve.open(None, **({"judge": judge} if judge else {})) as library:
        from litsieve.library.evaluation import Replay

        replay = Replay(library.database, file, include, exclude, threshold, label_column)
        if dry_run:
            estimate = replay.estimate()
            return print_json(estimate) if as_json else print(estimate)
        result = replay.run()
    if as_json:
        print_json(result.to_dict())
    else:
        _show(result)
    print_notes(result.notes)
    if plot:
        result.plot(plot)
        say(f"Drew {plot}.")
    return None


def _show(result: "Evaluation") -> None:
    metrics = result.metrics
    counts = [f"{result.papers:,} labelled", f"{result.included:,} included"]
    others = {"unlabelled": result.unlabelled, "merged as duplicates": result.duplicates}
    counts += [f"{count:,} {name}" for name, count in others.items() if count]
    saved = _figure(metrics.wss_95, ".1%")
    if metrics.wss_95 is not None:
        saved += f", reading down to a probability of {metrics.threshold_95:.4g}"
    print_table(
        [
            ("Judge", result.judge),
            ("Labels", result.label_column),
            ("Papers", f"{', '.join(counts)}; {result.not_judged:,} not judged"),
            (f"Recall at {result.threshold:g}", _figure(result.recall)),
            (f"Precision at {result.threshold:g}", _figure(result.precision)),
            ("AUC", _figure(metrics.auc)),
            ("Average precision", _figure(metrics.average_precision)),
            ("Work saved (WSS@95)", saved),
            ("Calibration", f"Brier {metrics.brier:.3f}, ECE {metrics.ece:.3f}"),
        ]
    )
    print()
    print_table(
        [(f"{c.threshold:g}", c.kept, c.found, c.recall, c.precision) for c in metrics.thresholds],
        ("Threshold", "Kept", "Found", "Recall", "Precision"),
    )
    print()
    print_table(
        [
            (
                f"{one.low:.1f} to {one.high:.1f}",
                one.papers,
                one.mean_probability,
                one.share_included,
            )
            for one in metrics.reliability
        ],
        ("Probability", "Papers", "Mean", "Share included"),
    )
    if shown := result.missed[:_MISSES_SHOWN]:
        print(f"\nIncluded, yet under the threshold ({len(shown)} of {len(result.missed):,}):")
        print_table([(m.probability, m.where, m.title[:_TITLE_WIDTH]) for m in shown], indent=2)


def _figure(value: float | None, layout: str = ".3f") -> str:
    return "undefined" if value is None else format(value, layout)

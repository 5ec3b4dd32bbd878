"""The commands that explain a review: `why` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

import litsieve
from litsieve.cli.output import AsJson, plain, print_json, print_table

app = typer.Typer()

Where = Annotated[
    str, typer.Argument(metavar="REVIEW", help="Or REVIEW/SET, or REVIEW@VERSION/SET.")
]


@app.command(epilog="Example: litsieve why agent-memory 2305.10250")
def why(
    where: Where,
    paper: Annotated[str | None, typer.Argument(help="Default: each known paper.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which channels found a paper, and where it was dropped."""
    with litsieve.open() as library:
        fates = [library.reviews.why(where, paper)] if paper else library.reviews.audit(where)
    if as_json:
        print_json(fates[0] if paper else {"known": fates})
        return
    for fate in fates:
        print(plain(f"{fate.id}  {fate.title or ''}"))
        print(plain(f"  {'In' if fate.included else 'Not in'} {fate.set}. {fate.explanation}"))
    if paper and fates[0].steps:
        print()
        rows = [(s.set, s.operation, "yes" if s.holds else "no", s.reason) for s in fates[0].steps]
        print_table(rows, ("set", "operation", "holds it", ""))


@app.command(epilog="Example: litsieve report agent-memory -o appendix.html")
def report(
    where: Where,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: REVIEW.html, here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write one HTML file: PRISMA flow, queries, judge, cost, recall, themes and trends."""
    with litsieve.open() as library:
        path = library.reviews.report(where, output)
    if as_json:
        print_json({"file": path})
    else:
        print(path)

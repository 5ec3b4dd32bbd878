"""The command `litsieve trends`."""

from typing import TYPE_CHECKING, Annotated

import typer

import litsieve
from litsieve.cli.output import AsJson, bar, print_json, print_notes, print_table
from litsieve.errors import InputError

if TYPE_CHECKING:
    from litsieve.reporting.phrases.emerging import Emergence
    from litsieve.reporting.trends import Month

app = typer.Typer()


@app.command(epilog="Example: litsieve trends agent-memory/themes --year 2025")
def trends(
    name: Annotated[str, typer.Argument(metavar="REVIEW/SET", help="Or a root, such as corpus.")],
    year: Annotated[
        str | None, typer.Option(help="The period of the emerging phrases, as one year.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(help="Its beginning. Default: twelve months before its end.")
    ] = None,
    until: Annotated[str | None, typer.Option(help="Its end. Default: the last paper.")] = None,
    phrases: Annotated[int, typer.Option(help="How many phrases; 0 for months alone.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Show a set's papers per month, and the phrases that emerged in a period."""
    if year and (since or until):
        raise InputError("Give either --year, or --since and --until.")
    with litsieve.open() as library:
        found = library.set(name).trends(year or since, year or until, phrases)
    if as_json:
        print_json(found)
    else:
        _print_months(found.months)
        if found.emerging and phrases:
            _print_phrases(found.emerging)
    print_notes(found.notes)


def _print_months(months: list["Month"]) -> None:
    if not months:
        print("No paper of this set has a month.")
        return
    largest = max(one.papers for one in months)
    rows = [
        [one.month, one.papers, _percent(one.share), *one.labels.values(), bar(one.papers, largest)]
        for one in months
    ]
    print_table(rows, ["month", "papers", "of corpus", *months[0].labels, ""])


def _print_phrases(emerging: "Emergence") -> None:
    print(
        f"\nEmerging from {emerging.since} to {emerging.until} ({emerging.papers:,} papers), "
        f"against the two years before ({emerging.papers_before:,}):"
    )
    rows = [
        [
            one.phrase,
            one.papers,
            _percent(one.share),
            _percent(one.share_before),
            one.appeared,
            None if one.monthly_growth is None else f"{one.monthly_growth:+7.0%}",
            ", ".join(one.variants[:2]),
        ]
        for one in emerging.phrases
    ]
    header = ["phrase", "papers", "share", "before", "appeared", "a month", "also as"]
    print_table(rows or [["No phrase stands out."]], header if rows else ())


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share:7.2%}"

"""The commands under `litsieve review`, and `litsieve export`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import litsieve
from litsieve.cli.output import AsJson, print_json, print_notes, print_table
from litsieve.library.library import Library
from litsieve.progress import say

if TYPE_CHECKING:
    from litsieve.reporting.summary import ReviewSummary

app = typer.Typer(help="Run, list, show and delete reviews.", no_args_is_help=True)


@app.command(epilog="Example: litsieve review run agent-memory.yaml")
def run(
    file: Annotated[str, typer.Argument(help="A review file, or the name of a stored review.")],
    recut: Annotated[
        bool, typer.Option("--recut", help="Cut each semantic channel at its k again.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make or update a review. Only what changed is computed; run again, it resumes."""
    with litsieve.open() as library:
        print_summary(run_review(library, file, recut), as_json)


def run_review(library: Library, review: Path | str, recut: bool = False) -> "ReviewSummary":
    version = library.reviews.begin(review, recut)
    if version.finished_at:
        say("Up to date: nothing has changed since the last run.")
    else:
        from litsieve.launch import runs

        runs.run_review(library, version)
    return library.reviews.summary(version.id)


@app.command("list", epilog="Example: litsieve review list")
def list_reviews(as_json: AsJson = False) -> None:
    """List the reviews."""
    with litsieve.open() as library:
        reviews = [library.reviews.show(name) for name in library.reviews.names()]
    if as_json:
        print_json({"reviews": reviews})
    elif reviews:
        rows = [
            (one.name, one.version, len(one.sets), one.judge, _state(one), one.question)
            for one in reviews
        ]
        print_table(rows, ("review", "version", "sets", "judge", "finished", "question"))
    else:
        say("No reviews yet. `litsieve review example` prints a file to begin with.")


@app.command(epilog="Example: litsieve review show agent-memory")
def show(
    name: str,
    yaml: Annotated[bool, typer.Option("--yaml", help="Print its review file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a review's sets and counts."""
    with litsieve.open() as library:
        if yaml:
            _print_source(library.reviews.source(name), as_json)
        else:
            print_summary(library.reviews.show(name), as_json)


@app.command(epilog="Example: litsieve review example > agent-memory.yaml")
def example(as_json: AsJson = False) -> None:
    """Print an example review file, on memory for LLM agents."""
    from litsieve.settings import CONFIGS

    _print_source((CONFIGS / "reviews" / "agent-memory.yaml").read_text("utf-8"), as_json)


@app.command(epilog="Example: litsieve review delete agent-memory")
def delete(
    name: str,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete a review and its versions. Papers and judgements stay."""
    with litsieve.open() as library:
        versions = library.reviews.show(name).version
        if sys.stdin.isatty() and not yes:
            typer.confirm(f"Delete {name} and its {versions} versions?", abort=True, err=True)
        library.reviews.delete(name)
    if as_json:
        print_json({"deleted": name})
    else:
        print(f"Deleted {name}.")


def export(
    name: Annotated[str, typer.Argument(metavar="REVIEW/SET")],
    format_name: Annotated[
        str | None,
        typer.Option("--format", "-f", help="jsonl or csv. Default: by --output, else jsonl."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="With --output, print what was written as JSON.")
    ] = False,
) -> None:
    """Write a set's papers, with their scores, probabilities and labels."""
    format_name = format_name or (output and output.suffix.removeprefix(".")) or "jsonl"
    with litsieve.open() as library:
        papers = library.set(name)
        papers.export(output or sys.stdout, format_name)
    print_notes(papers.notes)
    if output and as_json:
        print_json({"count": len(papers), "file": output, "notes": papers.notes})
    elif output:
        say(f"Wrote {len(papers):,} papers to {output}.")


def print_summary(summary: "ReviewSummary", as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        print(f"{summary.name}, version {summary.version}, judge: {summary.judge}\n")
        rows: list[tuple[object, ...]] = []
        for name, one in summary.sets.items():
            known = f"{one.known_found} of {summary.known}" if one.known_found is not None else ""
            rows.append((name, one.operation, "pending" if one.count is None else one.count, known))
            rows += [(f"  {label}", "", hits, "") for label, hits in (one.labels or {}).items()]
        print_table(rows, ("set", "operation", "papers", "known" if summary.known else ""))
    print_notes(summary.notes)


def _print_source(source: str, as_json: bool) -> None:
    if as_json:
        print_json({"yaml": source})
    else:
        print(source, end="")


def _state(summary: "ReviewSummary") -> str:
    return f"{summary.finished_at.astimezone():%Y-%m-%d %H:%M}" if summary.finished_at else "no"

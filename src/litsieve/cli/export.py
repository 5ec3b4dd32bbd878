"""The command `litsieve export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import litsieve
from litsieve.cli.output import print_json, print_notes
from litsieve.progress import say

app = typer.Typer()


@app.command(epilog="Example: litsieve export agent-memory/themes -o themes.csv")
def export(
    name: Annotated[str, typer.Argument(metavar="REVIEW/SET")],
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            help="jsonl, csv, bibtex, ris, markdown or parquet. "
            "Default: by the suffix of --output, else jsonl.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="The heading of Markdown or BibTeX. Default: the set's name.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="With --output, print what was written as JSON.")
    ] = False,
) -> None:
    """Write a set's papers, with their scores, probabilities and labels."""
    format_name = format_name or (output and output.suffix.removeprefix(".")) or "jsonl"
    with litsieve.open() as library:
        papers = library.set(name)
        papers.export(output or sys.stdout, format_name, title)
    if completeness := papers.stored.details.completeness:
        say(completeness.statement)
    print_notes(papers.notes)
    if output and as_json:
        print_json({"count": len(papers), "file": output, "notes": papers.notes})
    elif output:
        say(f"Wrote {len(papers):,} papers to {output}.")

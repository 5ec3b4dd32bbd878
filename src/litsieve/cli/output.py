"""Results on standard output, as JSON or for reading."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, is_dataclass
from typing import Annotated

import typer

from litsieve.progress import say

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BAR_WIDTH = 30


def print_json(result: object) -> None:
    def as_data(value: object) -> object:
        return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)

    print(json.dumps(result, default=as_data, indent=2))


def print_table(
    rows: Iterable[Sequence[object]], header: Sequence[str] = (), indent: int = 0
) -> None:
    """Numbers are grouped and set to the right."""
    rows = list(rows)
    numeric = {at for row in rows for at, cell in enumerate(row) if isinstance(cell, int | float)}
    lines = [[_cell(cell) for cell in row] for row in ([header, *rows] if header else rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = [
            cell.rjust(width) if at in numeric else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(line, widths, strict=True))
        ]
        print(" " * indent + "  ".join(cells).rstrip())


def plain(text: str) -> str:
    """A title must not steer the terminal."""
    return _CONTROL.sub(" ", text)


def bar(value: float, largest: float) -> str:
    return "█" * round(_BAR_WIDTH * max(value, 0) / largest) if largest > 0 else ""


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(f"Note: {note}")


def _cell(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else plain(str(value))

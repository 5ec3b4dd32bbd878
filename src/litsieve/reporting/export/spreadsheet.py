"""CSV in which no cell runs as a formula.

The csv module is not used: it looks at each character in turn, which doubles an export's time.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from litsieve.reporting.export.rows import Heading, Row, is_on_arxiv

# Apostrophes count too, so that the importer can tell the guard from one that the text had.
_FORMULA = re.compile(r"[\t\r\n]|[\s']*[=+\-@＝＋－＠]")


def write(papers: Iterator[Row], heading: Heading, file: TextIO) -> None:
    # The columns for a person to fill in come last.
    to_fill = [name for name in ("decision", "decision_note") if name in heading.columns]
    names = [
        name for name in heading.columns if name not in ("labels", "label_decisions", *to_fill)
    ]
    labels, undecided = heading.labels, [None] * len(heading.labels)
    by_label = [[f"{prefix}:{label}" for label in labels] for prefix in ("label", "decision")]
    file.write(_line([*names, *by_label[0], *to_fill, *by_label[1]]))
    for row in papers:
        # Bare, 2305.10250 would be read as a number, and lose its last digit.
        if is_on_arxiv(row):
            row = row | {"id": f"arXiv:{row['id']}"}
        cells = [*map(row.get, names), *row.get("labels", {}).values(), *map(row.get, to_fill)]
        decided = row.get("label_decisions")
        file.write(_line([*cells, *(map(decided.get, labels) if decided else undecided)]))


def _line(values: Iterable[object]) -> str:
    return ",".join(map(_cell, values)) + "\r\n"


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = "; ".join(value)
    elif not isinstance(value, str):
        return "" if value is None else str(value)
    if _FORMULA.match(value):
        value = f"'{value}"
    if '"' in value:
        return '"' + value.replace('"', '""') + '"'
    # Some spreadsheets part cells at semicolons and tabs as well.
    if "," in value or ";" in value or "\n" in value or "\r" in value or "\t" in value:
        return f'"{value}"'
    return value

"""An export in which somebody has filled in decisions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from litsieve.corpus.matching import plain_id
from litsieve.corpus.readers import read_file
from litsieve.corpus.readers.columns import name_key
from litsieve.corpus.readers.labels import MOST_RECORDS, is_undecided, meaning_of
from litsieve.corpus.record import Record
from litsieve.errors import InputError

_OF_LABEL = re.compile(r"\s*(decision|label)\s*:(.+)", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"[\d.,]+(?:e[-+]?\d+)?%?", re.IGNORECASE)
_WITHDRAWALS = frozenset({"clear", "undo"})


@dataclass(frozen=True)
class Entry:
    where: str
    paper: str
    label: str | None
    include: bool | None
    """None withdraws a decision."""
    note: str | None


def read_decision_sheet(path: Path) -> list[Entry]:
    """Any row that cannot be read refuses the whole file, since it may hold a decision."""
    entries: list[Entry] = []
    has_column = False
    for number, record in enumerate(read_file(path).records, 1):
        if not isinstance(record, Record):
            raise InputError(f"Cannot read {path}, {record.where}: {record.reason}.")
        if number > MOST_RECORDS:
            raise InputError(f"{path} has over {MOST_RECORDS:,} rows. Keep those that you decided.")
        cells = {name: "" if cell is None else str(cell).strip() for name, cell in record.cells}
        has_column |= any(name_key(name) == "decision" or _OF_LABEL.match(name) for name in cells)
        entries += _entries(path, record, cells)
    if not has_column:
        raise InputError(
            f"{path} has no paper with a column 'decision'. Export a screened set as CSV, and "
            "write include or exclude in that column."
        )
    return entries


def _entries(path: Path, record: Record, cells: Mapping[str, str]) -> Iterator[Entry]:
    note = next((text for name, text in cells.items() if name_key(name) == "decisionnote"), None)
    for name, text in cells.items():
        of_label = _OF_LABEL.fullmatch(name)
        if (not of_label and name_key(name) != "decision") or is_undecided(text):
            continue
        # A label's own column holds its probability, unless somebody wrote a word over it.
        if of_label and of_label[1].lower() == "label" and _NUMBER.fullmatch(text):
            continue
        if (include := meaning_of(text)) is None and name_key(text) not in _WITHDRAWALS:
            raise InputError(
                f"{path}, {record.where}, has '{text[:40]}' under '{name}'. Write include, "
                "exclude or clear, or leave it blank."
            )
        label = of_label[2].strip() if of_label else None
        yield Entry(record.where, plain_id(record), label, include, note or None)

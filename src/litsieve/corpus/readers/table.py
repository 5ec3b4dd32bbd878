"""CSV and TSV, from databases, reference managers and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterator
from statistics import multimode
from typing import NamedTuple

from litsieve.corpus.readers.columns import Columns
from litsieve.corpus.readers.dates import infer_day_first
from litsieve.corpus.readers.fields import make_record
from litsieve.corpus.readers.source import BadFileError, Source
from litsieve.corpus.readers.text import MAX_FILE_BYTES
from litsieve.corpus.record import Authority, Record, Refusal

_DELIMITERS = ",;\t"
_HEADER_WITHIN_LINES = 50
# Further down, one known word such as "paper" is more likely a cell than a header.
_LONE_NAME_WITHIN_LINES = 6
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)', re.IGNORECASE)
_DATE_ROLES = frozenset({"submitted", "date", "year", "announced", "modified"})
_NO_VALUE = frozenset({"", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"})
# How a cell is kept from being read as a formula or a number: '=x, '2305.10250, ="2305.10250".
_GUARD = re.compile(r"""'(?='*[=+\-@]|\d+\.\d+$)(.*)|="([^"]*)\"""", re.DOTALL)


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    columns: Columns


class _Row(NamedTuple):
    where: str
    cells: list[str]


def read(text: str, least_roles: int = 1) -> Source | None:
    """None if no line near the top names a title or id column."""
    csv.field_size_limit(MAX_FILE_BYTES)
    lines = io.StringIO(text).readlines()
    if (header := _find_header(lines)) is None or len(header.columns.roles) < least_roles:
        return None
    entries = list(_rows(lines, header))
    rows = [entry for entry in entries if isinstance(entry, _Row)]
    day_first = infer_day_first(
        (row.where, row.cells[position])
        for role, position in header.columns.positions
        if role in _DATE_ROLES
        for row in rows
        if position < len(row.cells)
    )
    # Some programs end each row, but not the header, with a delimiter.
    usual_width = min(multimode(len(row.cells) for row in rows), default=0)
    width = max(len(header.names), usual_width)
    records = [
        _record(entry, header, width, day_first) if isinstance(entry, _Row) else entry
        for entry in entries
    ]
    usable = any(isinstance(record, Record) for record in records)
    if rows and not usable and "title" not in header.columns.roles:
        raise BadFileError(
            f"the header in line {header.line} has no title column, and no row has a whole arXiv "
            "id or DOI. Name the column of titles 'title'."
        )
    return Source(iter(records), total=len(records))


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _find_header(lines: list[str]) -> _Header | None:
    """The line and delimiter that give the most known column names."""
    declared = _DECLARED_DELIMITER.match(lines[0])
    delimiters = declared[1] if declared and declared[1] not in ' "' else _DELIMITERS
    candidates = [
        _Header(number, delimiter, names, columns)
        for number, line in enumerate(lines[:_HEADER_WITHIN_LINES], 1)
        for delimiter in delimiters
        if (columns := Columns(names := _split(line, delimiter))).can_name_a_paper
        and (len(columns.roles) > 1 or number <= _LONE_NAME_WITHIN_LINES)
    ]
    return max(candidates, key=lambda header: len(header.columns.roles), default=None)


def _rows(lines: list[str], header: _Header) -> Iterator[_Row | Refusal]:
    start = header.line
    while start < len(lines):
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))),
            delimiter=header.delimiter,
            skipinitialspace=True,
            strict=True,
        )
        where = f"line {start + 1}"
        try:
            cells = next(reader)
            start += reader.line_num
        except csv.Error:
            # An open quote would swallow the rows below it, so reading resumes on the next line.
            line = lines[start]
            start += 1
            if reader.line_num > 1 or line.count('"') % 2:
                yield Refusal(where, "a quotation mark is not closed, or the file is cut off")
                continue
            cells = _split(line, header.delimiter)
        if "".join(cells).strip() and cells != header.names and not cells[0].startswith("```"):
            yield _Row(where, cells)


def _record(row: _Row, header: _Header, width: int, day_first: bool | None) -> Record | Refusal:
    cells, named = row.cells, len(header.names)
    if named == 1 and "title" in header.columns.roles:
        # With one column, nothing marks the delimiter, and commas belong to the title.
        cells = [f"{header.delimiter} ".join(filter(None, cells))]
    if len(cells) > width or "".join(cells[named:]).strip():
        return Refusal(
            row.where,
            f"it has {len(cells)} cells and the header has {named}; "
            f"put quotation marks around text that contains {header.delimiter!r}",
        )
    values = [*map(_value, cells), *[None] * (named - len(cells))]
    by_name = zip(header.names, values, strict=False)
    return make_record(header.columns.pick(values), row.where, Authority.EXPORT, day_first, by_name)


def _value(cell: str) -> str | None:
    cell = cell.strip()
    if guarded := _GUARD.fullmatch(cell):
        cell = guarded[1] or guarded[2]
    return None if cell in _NO_VALUE else cell

"""Files in which somebody has marked each paper as included or excluded."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from litsieve.corpus.readers import read_file
from litsieve.corpus.readers.columns import name_key
from litsieve.corpus.readers.source import BadFileError
from litsieve.corpus.readers.text import clean
from litsieve.corpus.record import Record, Refusal
from litsieve.errors import InputError, suggest

MOST_RECORDS = 200_000


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split(",")))


_LABEL_COLUMNS = _keys(
    "included, include, label, label included, included label, include label, final included,"
    " included final, included flag, asreview label, is included, inclusion, relevant, is relevant,"
    " decision"
)
# Under such a heading, "yes" leaves a paper out.
_NEGATED_COLUMNS = _keys("excluded, exclude, is excluded, exclusion, irrelevant, rejected")
# Where ASReview and Rayyan write their labels in a file that has no column for them.
_NOTE_COLUMNS = _keys("N1, notes, note")
_IN_NOTES = re.compile(r"ASReview_(relevant|irrelevant|not_seen)|RAYYAN-INCLUSION: *\{(.*?)\}")
_RAYYAN_VOTE = re.compile(r'=> *"(\w+)"')

_ANSWERS = dict.fromkeys(_keys("1, yes, y, true, t, ja, oui, sí, wahr, vrai"), True)
_ANSWERS |= dict.fromkeys(_keys("0, no, n, false, f, nein, nee, non, falsch, faux"), False)
_VERDICTS = dict.fromkeys(_keys("include, included, relevant, accept, accepted, in"), True)
_VERDICTS |= dict.fromkeys(
    _keys("exclude, excluded, irrelevant, not relevant, not included, reject, rejected, out"), False
)
_UNDECIDED = _keys(
    "maybe, unsure, unclear, uncertain, undecided, unknown, unlabelled, unlabeled, not seen,"
    " not vetted, na, nan, none, null"
)
_NOT_SEEN = "-1"

Column = list[list[str]]
"""Each record's values. A tag or a heading can repeat."""


@dataclass(frozen=True)
class LabelledFile:
    column: str
    records: list[Record]
    labels: list[bool | None]
    """None for a record that nobody decided."""
    refusals: list[Refusal]
    embedding_model: str | None


def read_labelled(path: Path, column: str | None = None) -> LabelledFile:
    source = read_file(path, every_column=True)
    records: list[Record] = []
    refusals: list[Refusal] = []
    try:
        for number, one in enumerate(source.records, 1):
            if max(number, source.total or 0) > MOST_RECORDS:
                raise BadFileError(f"it has over {MOST_RECORDS:,} records. Take a random sample.")
            if isinstance(one, Record):
                records.append(one)
            else:
                refusals.append(one)
        if not records:
            why = f" ({refusals[0].where}: {refusals[0].reason})" if refusals else ""
            raise BadFileError(f"it has no usable record{why}. Give each paper a row and a title.")
        column, labels = _find_labels(records, column)
    except BadFileError as error:
        raise InputError(f"Cannot read labels from {path}: {error}") from None
    return LabelledFile(column, records, labels, refusals, source.embedding_model)


def meaning_of(cell: str) -> bool | None:
    """Whether a cell says to include. None if it says neither."""
    return (_ANSWERS | _VERDICTS).get(_word("".join(_values(cell, is_note=False))))


def is_undecided(cell: str) -> bool:
    return not cell.strip("?-–") or _word(cell) in _UNDECIDED


def _find_labels(records: Sequence[Record], wanted: str | None) -> tuple[str, list[bool | None]]:
    spellings = dict.fromkeys(name for record in records for name, _ in record.cells)
    names = {name_key(name): clean(name) for name in spellings if name_key(name)}
    if wanted is not None and name_key(wanted) not in names:
        raise BadFileError(f"it has no column '{wanted}'. {suggest(wanted, names.values())}")
    keys = _LABEL_COLUMNS | _NOTE_COLUMNS if wanted is None else {name_key(wanted)}
    columns = _gather(
        records, {name: name_key(name) for name in spellings if name_key(name) in keys}
    )
    if wanted is None:
        # A column called "label" may as well hold themes.
        filled = [key for key, column in columns.items() if any(map(_is_label, chain(*column)))]
        # Notes come last, since one of them may happen to read "no".
        named = [key for key in columns if key in _LABEL_COLUMNS]
        chosen = [key for key in filled if key in named] or filled or named
        columns = {key: columns[key] for key in chosen}
    if not columns:
        raise BadFileError(
            "it has no label column. Call one 'included' and fill it with 1 and 0, or name it "
            f"with --label-column. Its columns are: {', '.join(names.values()) or 'none'}."
        )
    found = {names[key]: _parse(names[key], records, values) for key, values in columns.items()}
    (name, labels), *others = found.items()
    for other, rival in others:
        for record, first, second in zip(records, labels, rival, strict=True):
            if first != second:
                raise BadFileError(
                    f"both '{name}' and '{other}' hold labels, and they differ in {record.where}. "
                    "Choose one with --label-column."
                )
    if all(label is None for label in labels):
        raise BadFileError(
            f"its column '{name}' marks no paper as included or excluded. Fill it with 1 and 0, "
            "or name another with --label-column."
        )
    return name, labels


def _gather(records: Sequence[Record], key_of: dict[str, str]) -> dict[str, Column]:
    columns: dict[str, Column] = defaultdict(lambda: [[] for _ in records])
    for row, record in enumerate(records):
        for name, cell in record.cells:
            if key := key_of.get(name):
                columns[key][row] += _values(cell, is_note=key in _NOTE_COLUMNS)
    return columns


def _values(cell: object, is_note: bool) -> list[str]:
    text = "" if cell is None else clean(str(cell))
    if is_note and (marks := _IN_NOTES.findall(text)):
        return [own or _joint_vote(votes) for own, votes in marks]
    with suppress(ValueError):
        text = f"{float(text.replace(',', '.')):g}"
    return [text] if text and (not is_note or _is_label(text)) else []


def _joint_vote(votes: str) -> str:
    """People who disagree have not decided yet."""
    distinct = set(_RAYYAN_VOTE.findall(votes))
    return distinct.pop() if len(distinct) == 1 else "undecided"


def _word(value: str) -> str:
    # The sign and point of a number must survive: -1 and 0.1 are not 1.
    return value if any(map(str.isdigit, value)) else name_key(value)


def _is_label(value: str) -> bool:
    return _word(value) in _ANSWERS or _word(value) in _VERDICTS


def _parse(name: str, records: Sequence[Record], column: Column) -> list[bool | None]:
    negated = name_key(name) in _NEGATED_COLUMNS
    meanings: dict[str, bool | None] = dict.fromkeys([*_UNDECIDED, _NOT_SEEN])
    meanings |= _VERDICTS | {word: answer != negated for word, answer in _ANSWERS.items()}
    present = {value for values in column for value in values}
    if _NOT_SEEN in present and "0" not in present:
        raise BadFileError(
            f"its column '{name}' has -1 and no 0, so -1 could mean excluded or, as in ASReview, "
            "not seen. Write 0 for excluded, and leave unlabelled papers blank."
        )
    labels = []
    for record, values in zip(records, column, strict=True):
        votes = set()
        for value in values:
            if _word(value) not in meanings and value.strip("?-–"):
                raise BadFileError(
                    f"{record.where} has '{value[:40]}' under '{name}'. Write 1 or 0, yes or no, "
                    "or include or exclude, or leave it blank; or name another column with "
                    "--label-column."
                )
            votes.add(meanings.get(_word(value)))
        if len(votes := votes - {None}) > 1:
            raise BadFileError(
                f"{record.where} has '{name}' twice, as included and as excluded. Keep one."
            )
        labels.append(next(iter(votes), None))
    return labels

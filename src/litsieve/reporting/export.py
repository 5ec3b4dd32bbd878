"""A set's papers as rows, streamed in the set's order, and those rows as files."""

import csv
import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TextIO

from litsieve.errors import InputError, suggest
from litsieve.reviews.sets import StoredSet
from litsieve.store.database import Database
from litsieve.store.queries import query

if TYPE_CHECKING:
    import pyarrow

Row = dict[str, Any]
_ALWAYS = ("id", "title", "abstract", "authors", "categories", "submitted", "doi", "url")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def columns(stored: StoredSet) -> list[str]:
    details = stored.details
    optional = {
        "score": stored.ranked,
        "probability": details.screen,
        "labels": details.labels,
        "judge": details.judges,
        "notes": details.notes,
    }
    return [*_ALWAYS, *(name for name, present in optional.items() if present)]


def rows(database: Database, stored: StoredSet) -> Iterator[Row]:
    """The papers as they were when the set was made."""
    details, names = stored.details, columns(stored)
    statement = query("sets.export", papers=stored.scope.papers())
    questions = {"screen": details.screen, "labels": list(details.labels.values())}
    shared = {"judge": ", ".join(details.judges), "notes": " ".join(details.notes)}
    with database.separate_connection() as connection:
        for *paper, is_arxiv, doi, score, probability, labels in connection.cursor().stream(
            statement, questions, binary=True, size=500
        ):
            url = f"https://arxiv.org/abs/{paper[0]}" if is_arxiv else None
            url = url or (f"https://doi.org/{doi}" if doi else None)
            row = dict(zip(_ALWAYS, (*paper, doi or None, url), strict=True)) | shared
            row |= {"score": score, "probability": probability}
            row["labels"] = dict(zip(details.labels, labels, strict=True))
            yield {name: row[name] for name in names}


def to_arrow(database: Database, stored: StoredSet) -> "pyarrow.Table":
    import pyarrow as pa

    types = {
        "authors": pa.list_(pa.string()),
        "categories": pa.list_(pa.string()),
        "submitted": pa.date32(),
        "score": pa.float64(),
        "probability": pa.float64(),
        "labels": pa.struct(dict.fromkeys(stored.details.labels, pa.float64())),
    }
    schema = pa.schema({name: types.get(name, pa.string()) for name in columns(stored)})
    return pa.Table.from_pylist(list(rows(database, stored)), schema)


def _write_jsonl(papers: Iterator[Row], stored: StoredSet, file: TextIO) -> None:
    for row in papers:
        file.write(json.dumps(row, ensure_ascii=False, default=str) + "\n")


def _write_csv(papers: Iterator[Row], stored: StoredSet, file: TextIO) -> None:
    names = [name for name in columns(stored) if name != "labels"]
    writer = csv.writer(file)
    writer.writerow([*names, *(f"label:{label}" for label in stored.details.labels)])
    for row in papers:
        # Bare, 2305.10250 would be read as a number, and lose its last digit.
        if (row["url"] or "").startswith("https://arxiv.org/"):
            row["id"] = f"arXiv:{row['id']}"
        writer.writerow([*(_cell(row[name]) for name in names), *row.get("labels", {}).values()])


def _cell(value: object) -> object:
    value = "; ".join(value) if isinstance(value, list) else value
    is_formula = isinstance(value, str) and value.startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value


Writer = Callable[[Iterator[Row], StoredSet, TextIO], None]
FORMATS: dict[str, Writer] = {"jsonl": _write_jsonl, "csv": _write_csv}


def writer_for(format_name: str) -> Writer:
    if format_name.lower() not in FORMATS:
        raise InputError(f"Unknown format '{format_name}'. {suggest(format_name, FORMATS)}")
    return FORMATS[format_name.lower()]

"""Named queries, read from sql/queries."""

import re
from functools import cache
from pathlib import Path

from psycopg import sql

SQL_FOLDER = Path(__file__).parent.parent / "sql"


@cache
def _queries_in(file: str) -> dict[str, str]:
    text = (SQL_FOLDER / "queries" / f"{file}.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    bodies = (re.sub(r"^\s*--.*\n", "", body, flags=re.MULTILINE) for body in parts[1::2])
    return {name: body.strip().rstrip(";") for name, body in zip(parts[::2], bodies, strict=True)}


def query(name: str, **parts: sql.Composable) -> sql.Composed:
    """The query 'file.name', with `parts` put in for its {placeholders}."""
    file, _, name = name.partition(".")
    return sql.SQL(_queries_in(file)[name]).format(**parts)

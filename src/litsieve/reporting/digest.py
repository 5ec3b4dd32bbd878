"""A review's latest updates, as Markdown and as an Atom feed."""

from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from psycopg.types.json import Jsonb

from litsieve.errors import InputError
from litsieve.files import replacing
from litsieve.reporting.changes import compare
from litsieve.reporting.rendering import render
from litsieve.reviews.versions import Version, list_versions, load_version
from litsieve.store.database import Database

_VERSIONS = 60
_PAPERS_PER_LIST = 200


@dataclass(frozen=True)
class Digest:
    markdown: Path
    atom: Path
    updates: int


@dataclass(frozen=True)
class _Entry:
    id: str
    finished_at: datetime | None
    changes: dict[str, Any]


def write_digest(database: Database, review: str) -> Digest:
    """Versions that changed nothing get no entry."""
    listed = list_versions(database, review)
    finished = [one.id for one in listed if one.finished_at][-_VERSIONS - 1 :]
    if not (versions := [load_version(database, one) for one in finished]):
        raise InputError(
            f"No run of {review} has finished. `litsieve review run {review}` resumes."
        )
    entries = [
        _Entry(_name(review, new.started_at), new.finished_at, changes)
        for old, new in reversed(list(pairwise(versions)))
        if (changes := _changes(database, old, new))["came_count"] or changes["went_count"]
    ]
    latest = versions[-1]
    answer = latest.sets(database)[latest.definition.answer]
    values = {"version": latest, "answer": answer, "entries": entries}
    folder = database.home / "digests"
    folder.mkdir(exist_ok=True)
    for suffix in ("md", "atom"):
        text = render(
            f"digest.{suffix}", id=_name(f"{review}/feed", listed[0].started_at), **values
        )
        with replacing(folder / f"{review}.{suffix}") as draft:
            draft.write_text(text, encoding="utf-8")
    return Digest(folder / f"{review}.md", folder / f"{review}.atom", len(entries))


def _changes(database: Database, old: Version, new: Version) -> dict[str, Any]:
    if new.changes is not None:
        return new.changes
    changes = asdict(compare(database, old, new, new.definition.answer, _PAPERS_PER_LIST))
    database.run("reviews.keep_changes", [Jsonb(changes), new.id])
    return changes


def _name(review: str, moment: datetime) -> str:
    """Lasting, and unlike that of another home's review."""
    return uuid5(NAMESPACE_URL, f"litsieve:{review}:{moment.timestamp()}").urn

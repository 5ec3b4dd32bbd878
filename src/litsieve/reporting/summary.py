"""What a review's version holds, in numbers."""

from dataclasses import dataclass
from datetime import datetime

from litsieve.corpus.papers import find_papers
from litsieve.reviews.operations.base import Operation
from litsieve.reviews.operations.judged import SURE_FROM, Classify, Screen
from litsieve.reviews.operations.named import absence_note
from litsieve.reviews.sets import StoredSet
from litsieve.reviews.versions import Version
from litsieve.store.database import Database
from litsieve.store.queries import query


@dataclass(frozen=True)
class SetSummary:
    operation: str
    inputs: list[str]
    count: int | None = None
    """None until the set is made."""
    key: str | None = None
    known_found: int | None = None
    unjudged: int | None = None
    labels: dict[str, int] | None = None
    """Each label's hits."""
    notes: list[str] | None = None


@dataclass(frozen=True)
class ReviewSummary:
    name: str
    question: str | None
    version: int
    judge: str
    finished_at: datetime | None
    known: int
    sets: dict[str, SetSummary]
    notes: list[str]


def summarise(database: Database, version: Version) -> ReviewSummary:
    review, made = version.definition, version.sets(database)
    known = find_papers(database, review.known, version.sequence)
    keys = [key for key in known.values() if key]
    sets = {
        name: _summarise_set(database, operation, made.get(name), keys if known else None)
        for name, operation in review.sets.items()
    }
    notes = [note for one in sets.values() for note in one.notes or ()]
    notes += absence_note(known, "known")
    if not version.finished_at:
        notes.append(f"This version is unfinished. `litsieve review run {review.name}` resumes it.")
    return ReviewSummary(
        name=review.name,
        question=review.question,
        version=version.number,
        judge=str(version.judge_choice),
        finished_at=version.finished_at,
        known=len(known),
        sets=sets,
        notes=list(dict.fromkeys(notes)),
    )


def label_hits(database: Database, stored: StoredSet) -> dict[str, int]:
    labels = stored.details.labels
    statement = query("sets.label_counts", papers=stored.scope.papers())
    hits = database.mapping(statement, [list(labels.values()), SURE_FROM])
    counts = {name: hits.get(question, 0) for name, question in labels.items()}
    return dict(sorted(counts.items(), key=lambda pair: -pair[1]))


def _summarise_set(
    database: Database, operation: Operation, stored: StoredSet | None, known: list[int] | None
) -> SetSummary:
    if not stored:
        return SetSummary(operation.name(), operation.inputs())
    among = query("sets.count_among", members=stored.scope.members())
    return SetSummary(
        operation.name(),
        operation.inputs(),
        stored.count,
        stored.key,
        known_found=None if known is None else database.value(among, [known]),
        unjudged=stored.details.unjudged if isinstance(operation, Screen | Classify) else None,
        labels=label_hits(database, stored) if isinstance(operation, Classify) else None,
        notes=stored.details.notes,
    )

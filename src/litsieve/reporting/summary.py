"""What a review's version holds, in numbers."""

from dataclasses import dataclass
from datetime import datetime

from litsieve.corpus.papers import find_papers
from litsieve.reviews.operations.base import Operation
from litsieve.reviews.operations.judged import Classify, Screen
from litsieve.reviews.operations.named import absence_note
from litsieve.reviews.operations.sweep import Sweep
from litsieve.reviews.sets import StoredSet
from litsieve.reviews.verdicts import label_hit_counts, standing
from litsieve.reviews.versions import Version, list_versions, load_version, version_notes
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
    decisions: int | None = None
    missed_estimate: int | None = None
    missed_at_most: int | None = None
    statement: str | None = None
    """On what may have been missed."""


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


@dataclass(frozen=True)
class VersionSummary:
    number: int
    started_at: datetime
    finished_at: datetime | None
    set: str
    """The one that answers the review."""
    count: int | None


def summarise_versions(database: Database, review: str) -> list[VersionSummary]:
    versions = [load_version(database, one.id) for one in list_versions(database, review)]
    return [
        VersionSummary(
            one.number, one.started_at, one.finished_at, name, made.count if made else None
        )
        for one in versions
        for name in [one.definition.answer]
        for made in [one.sets(database).get(name)]
    ]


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
    notes += version_notes(database, version)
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
    hits = label_hit_counts(labels, stored.details.label_decisions)
    statement = query("sets.label_counts", papers=stored.scope.papers(), counts=hits)
    counts = dict(zip(labels, database.value(statement), strict=True))
    return dict(sorted(counts.items(), key=lambda pair: -pair[1]))


def _summarise_set(
    database: Database, operation: Operation, stored: StoredSet | None, known: list[int] | None
) -> SetSummary:
    if not stored:
        return SetSummary(operation.name(), operation.inputs())
    among = query("sets.count_among", members=stored.scope.members())
    details = stored.details
    completeness = details.completeness if isinstance(operation, Sweep) else None
    said = completeness or details.judge_misses
    decided = {Screen: details.screen_decisions, Classify: details.label_decisions}
    own = decided.get(type(operation))
    return SetSummary(
        operation.name(),
        operation.inputs(),
        stored.count,
        stored.key,
        known_found=None if known is None else database.value(among, [known]),
        unjudged=stored.details.unjudged
        if isinstance(operation, Screen | Sweep | Classify)
        else None,
        labels=label_hits(database, stored) if isinstance(operation, Classify) else None,
        notes=details.notes,
        decisions=len(standing(database, own, stored.sequence)) if own else None,
        missed_estimate=completeness.missed_estimate if completeness else None,
        missed_at_most=completeness.missed_at_most if completeness else None,
        statement=said.statement if said else None,
    )

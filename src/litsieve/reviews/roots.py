"""Roots: sets whose members are never stored."""

from calendar import SATURDAY
from datetime import date

from litsieve.corpus.coverage import gaps
from litsieve.corpus.papers import corpus_state
from litsieve.corpus.scope import Rule, Scope
from litsieve.reviews.sets import Details, Draft, StoredSet, load_set
from litsieve.store.database import Database
from litsieve.store.digests import digest

CORPUS = "corpus"
_DAY = "day:"
_DERIVED_DAY = (
    "The day of announcement is derived from the submission date and arXiv's weekly schedule. "
    "Holidays and moderation delay some papers, which then stand under an earlier day."
)


def is_root(name: str) -> bool:
    return name == CORPUS or name.startswith(_DAY)


def root_rules(name: str) -> list[Rule]:
    """Raises ValueError, with a message for the user."""
    if name == CORPUS:
        return []
    try:
        return [Rule("announced", date.fromisoformat(name.removeprefix(_DAY).strip()).isoformat())]
    except ValueError:
        raise ValueError(f"'{name}' has no valid date. Write it like day:2026-03-11") from None


def root(database: Database, name: str, sequence: int) -> StoredSet:
    rules = root_rules(name)
    day = date.fromisoformat(str(rules[0].value)) if rules else None
    notes = gaps(database, day) + ([_DERIVED_DAY] if day else [])
    if day and day.weekday() >= SATURDAY:
        notes.append(f"{day} is a {day:%A}, and arXiv's listings are dated Monday to Friday.")
    key = digest("root", rules, sequence, notes)
    for stored in load_set(database, key=key):
        return stored
    scope, state = Scope(sequence=sequence, rules=tuple(rules)), corpus_state(database)
    count = state.papers if scope.is_everything_at(state.sequence) else scope.count(database)
    details = Details(lineage=digest(rules), notes=notes)
    return Draft(key, {"root": name}, [], sequence, details).save_root(database, rules, count)

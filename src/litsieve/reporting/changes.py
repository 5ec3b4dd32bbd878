"""What came and what went between two versions of a review, and why."""

from dataclasses import dataclass
from typing import Literal

from litsieve.corpus.membership import Membership
from litsieve.corpus.papers import load_papers
from litsieve.corpus.scope import Scope
from litsieve.errors import InputError
from litsieve.reporting.why import Fate, finished_sets, trace
from litsieve.reviews.sets import read_members
from litsieve.reviews.versions import Version
from litsieve.store.database import Database
from litsieve.store.queries import query

Cause = Literal[
    "new paper", "left the corpus", "decision", "paper changed", "review changed", "computed anew"
]


@dataclass(frozen=True)
class Change:
    id: str
    title: str
    cause: Cause
    now: str
    before: str | None
    probability: float | None


@dataclass(frozen=True)
class Changes:
    review: str
    set: str
    old: int
    new: int
    """The versions' numbers."""
    old_count: int
    new_count: int
    came_count: int
    went_count: int
    came: list[Change]
    went: list[Change]
    """Each list is in its set's order, and ends at the limit that was asked for."""
    notes: list[str]


def compare(
    database: Database, old: Version, new: Version, name: str, limit: int | None
) -> Changes:
    sets = [finished_sets(database, version) for version in (old, new)]
    new.definition.upstream(name)
    # The answer may have changed its name, as when a sweep is added.
    old_name = (
        old.definition.answer if name not in sets[0] and name == new.definition.answer else name
    )
    if old_name not in sets[0]:
        raise InputError(f"Version {old.number} has no set '{name}'. Name one that both have.")
    before, after = sets[0][old_name], sets[1][name]
    old_keys, new_keys = read_members(database, before)[0], read_members(database, after)[0]
    came = new_keys[~Membership.of(old_keys).holds(new_keys)]
    went = old_keys[~Membership.of(new_keys).holds(old_keys)]
    keys = [*came[:limit].tolist(), *went[:limit].tolist()]
    then, now = _fates(database, old, old_name, keys), _fates(database, new, name, keys)
    rewritten = set(
        database.column("corpus.rewritten", [keys, *sorted([old.sequence, new.sequence])])
    )
    edited = old_name != name or before.details.lineage != after.details.lineage

    def change(key: int) -> Change:
        was, is_now = then.get(key), now.get(key)
        cause: Cause = "review changed" if edited else "computed anew"
        if not was or not is_now:
            cause = "left the corpus" if was else "new paper"
        elif was.decision != is_now.decision:
            cause = "decision"
        elif key in rewritten:
            cause = "paper changed"
        paper = is_now or was or load_papers(database, [key], new.sequence)[0]
        words = is_now.explanation if is_now else "It was merged into another paper, or removed."
        probability = is_now.probability if is_now else None
        return Change(
            paper.id, paper.title or "", cause, words, was.explanation if was else None, probability
        )

    return Changes(
        review=new.review,
        set=name,
        old=old.number,
        new=new.number,
        old_count=before.count,
        new_count=after.count,
        came_count=len(came),
        went_count=len(went),
        came=list(map(change, came[:limit].tolist())),
        went=list(map(change, went[:limit].tolist())),
        notes=after.details.notes,
    )


def _fates(database: Database, version: Version, name: str, keys: list[int]) -> dict[int, Fate]:
    """Of those that the version's corpus had."""
    corpus = Scope(sequence=version.sequence).members()
    present = database.column(query("sets.places_among", members=corpus), [keys])
    return trace(database, version, name, present)

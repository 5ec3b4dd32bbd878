"""Which of arXiv's papers the harvest has made sure of, and where it has gaps."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from litsieve.store.database import Database

# arXiv announces nothing at weekends, so a harvest this old can still be current.
_CURRENT_FOR = timedelta(days=3)


@dataclass
class Pass:
    """One pass through a set's list. sql/migrations explains the fields."""

    key: int
    oai_set: str
    since: date
    restart_from: date
    token: str | None
    token_expires: datetime | None
    covers_through: date | None
    finished: bool


@dataclass(frozen=True)
class Coverage:
    """The corpus holds the set's papers first submitted from `since` on, as of `through`."""

    oai_set: str
    since: date
    through: date


def today() -> date:
    return datetime.now(UTC).date()


def harvest_passes(database: Database) -> list[Pass]:
    return database.objects(Pass, "harvest.passes")


def coverage(database: Database) -> list[Coverage]:
    return _covered_by(harvest_passes(database))


def _covered_by(passes: list[Pass]) -> list[Coverage]:
    return [
        Coverage(one.oai_set, one.since, one.covers_through)
        for one in passes
        if one.finished and one.covers_through
    ]


def adopt_coverage(database: Database, covered: Coverage) -> None:
    """Takes over what an imported snapshot's own harvest had covered."""
    database.run("harvest.adopt", vars(covered))


def gaps(database: Database, since: date | None = None) -> list[str]:
    """What keeps the harvested sets from being complete, from `since` on if that is given.

    These sentences go with every result, so they stay the same from one day to the next.
    """
    passes = harvest_passes(database)
    found = [
        f"The harvest of {one.oai_set} since {one.since} is unfinished: papers changed from "
        f"{one.restart_from} on may be missing. `litsieve harvest` resumes it."
        for one in passes
        if not one.finished and one.covers_through
    ]
    earliest: dict[str, Coverage] = {}
    for covered in _covered_by(passes):
        earliest.setdefault(covered.oai_set, covered)
    for covered in earliest.values():
        if today() - covered.through > _CURRENT_FOR:
            found.append(
                f"Papers of {covered.oai_set} that appeared after {covered.through} are not "
                "harvested. Run `litsieve harvest`."
            )
        if since and since < covered.since:
            found.append(
                f"Papers of {covered.oai_set} submitted before {covered.since} are not "
                f"harvested. Run `litsieve harvest --since {since}`."
            )
    return found

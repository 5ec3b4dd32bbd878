"""The books: who pays for a call, and what all calls have cost."""

from dataclasses import dataclass, field
from datetime import date
from uuid import uuid4

from litsieve.store.database import Database


@dataclass(frozen=True)
class Run:
    """What one cap covers: a review's version however often it resumes, or a library call."""

    name: str = field(default_factory=lambda: f"call:{uuid4().hex}")
    review: str | None = None


@dataclass(frozen=True)
class Spending:
    """In US dollars. The true bill lies between `cost` and `cost_at_most`."""

    name: str | None
    """The review, user or day. None for the total, and for calls outside any review."""
    requests: int
    input_tokens: int
    output_tokens: int
    cost: float
    possibly_billed: int
    """Further requests, whose bill was never learned or which are in flight now."""
    cost_at_most: float


@dataclass(frozen=True)
class CostReport:
    total: Spending
    reviews: list[Spending]
    users: list[Spending]
    days: list[Spending]


def report_costs(
    database: Database, review: str | None, user: str | None, since: date | None
) -> CostReport:
    parts: dict[str, list[Spending]] = {"total": [], "review": [], "user": [], "day": []}
    wanted = {"review": review, "user": user, "since": since}
    for part, *row in database.rows("ledger.report", wanted):
        parts[part].append(Spending(*row))
    return CostReport(parts["total"][0], parts["review"], parts["user"], parts["day"])


def room_under_caps(database: Database, run: Run) -> float:
    """The dollars that a run may still spend."""
    settings = database.settings
    [(by_run, by_user)] = database.rows("ledger.charged", {"run": run.name, "user": settings.user})
    return float(max(0, min(settings.run_cap - by_run, settings.user_cap - by_user)))


def dollars(amount: float) -> str:
    """Small amounts keep enough digits not to look like nothing."""
    if amount >= 1 or not amount:
        return f"${amount:,.2f}"
    whole, _, fraction = f"{amount:.{4 if amount >= 0.001 else 6}f}".partition(".")
    return f"${whole}.{fraction.rstrip('0'):0<2}"

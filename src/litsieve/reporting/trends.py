"""How a set grew month by month, and what it began to speak of."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from litsieve.corpus.scope import Scope
from litsieve.errors import InputError
from litsieve.reporting.phrases.emerging import FEWEST_PAPERS, Emergence, emerging_phrases
from litsieve.reviews.fields import parse_date
from litsieve.reviews.sets import StoredSet
from litsieve.reviews.validation import as_sentence
from litsieve.reviews.verdicts import label_hit_counts
from litsieve.store.database import Database
from litsieve.store.queries import query

MOST_PHRASES = 200
_FIRST_YEAR = 1000


@dataclass(frozen=True)
class Month:
    month: str
    papers: int
    corpus: int
    share: float | None
    """Of the corpus's papers of that month. None if it has none."""
    labels: dict[str, int]
    """Each label's hits."""
    label_shares: dict[str, float | None]


@dataclass(frozen=True)
class Trends:
    papers: int
    undated: int
    year_only: int
    months: list[Month]
    """Every month from the set's first to the corpus's last."""
    emerging: Emergence | None
    """None if no paper has a month."""
    notes: list[str]


def trends(
    database: Database,
    stored: StoredSet,
    since: date | str | None = None,
    until: date | str | None = None,
    phrases: int = 20,
) -> Trends:
    """`since` and `until` choose the period of the emerging phrases."""
    first_day, last_day = _day(since, is_end=False), _day(until, is_end=True)
    if not 0 <= phrases <= MOST_PHRASES:
        raise InputError(f"Ask for 0 to {MOST_PHRASES} phrases, not {phrases:,}.")
    counts, undated, year_only = _by_month(database, stored.scope)
    notes = list(stored.details.notes)
    if undated or year_only:
        notes.append(
            f"{undated:,} papers have no date and {year_only:,} only a year. They are in no month."
        )
    if not counts:
        return Trends(stored.count, undated, year_only, [], None, notes)
    period = _period(first_day, last_day, max(counts))
    emerging = emerging_phrases(database, stored.scope, *period, phrases)
    if phrases and min(emerging.papers, emerging.papers_before) < FEWEST_PAPERS:
        notes.append(
            f"The set has {emerging.papers:,} papers in the period and {emerging.papers_before:,} "
            f"in the two years before. Emerging phrases need {FEWEST_PAPERS} in each."
        )
    months = _months(database, stored, counts)
    return Trends(stored.count, undated, year_only, months, emerging, notes)


def _day(value: date | str | None, is_end: bool) -> date | None:
    try:
        day = None if value is None else parse_date(value, is_end)
    except ValueError as error:
        raise InputError(as_sentence(error)) from None
    if day and day.year < _FIRST_YEAR:
        raise InputError(f"{day} is before any paper. Write a date like 2024-03-31.")
    return day and date(day.year, day.month, day.day)


def _period(since: date | None, until: date | None, last_month: str) -> tuple[date, date]:
    """An open end is the set's last month, and an open beginning is twelve months earlier."""
    if not until:
        year, month = map(int, last_month.split("-"))
        until = max(date(year, month, monthrange(year, month)[1]), since or date.min)
    since = since or date(until.year - 1 + until.month // 12, until.month % 12 + 1, 1)
    if since > until:
        raise InputError(f"The period begins on {since}, after its end on {until}. Swap the two.")
    return since, until


def _by_month(database: Database, scope: Scope) -> tuple[dict[str, int], int, int]:
    """Also gives the undated papers, and those with only a year."""
    parts = {"papers": scope.papers(), "has_month": query("trends.has_month")}
    rows = database.rows(query("trends.months", **parts))
    monthless = {is_undated: count for month, is_undated, count in rows if not month}
    months = {month: count for month, _, count in rows if month}
    return months, monthless.get(True, 0), monthless.get(False, 0)


def _months(database: Database, stored: StoredSet, counts: dict[str, int]) -> list[Month]:
    labels, everything = stored.details.labels, Scope(sequence=stored.sequence)
    corpus = counts if stored.scope == everything else _by_month(database, everything)[0]
    hits = {}
    if labels:
        parts = {"papers": stored.scope.papers(), "has_month": query("trends.has_month")}
        parts["counts"] = label_hit_counts(labels, stored.details.label_decisions)
        hits = database.mapping(query("trends.label_months", **parts))

    def describe(month: str) -> Month:
        papers, total = counts.get(month, 0), corpus.get(month, 0)
        by_label = dict(zip(labels, hits.get(month, [0] * len(labels)), strict=True))
        shares = {name: count / total if total else None for name, count in by_label.items()}
        return Month(month, papers, total, papers / total if total else None, by_label, shares)

    first, last = min(counts), max([*counts, *corpus])
    years = range(int(first[:4]), int(last[:4]) + 1)
    every = (f"{year:04}-{month:02}" for year in years for month in range(1, 13))
    return [describe(month) for month in every if first <= month <= last]

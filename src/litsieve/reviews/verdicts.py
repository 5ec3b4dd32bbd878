"""What holds for a paper: a person's decision, else the judge's probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from psycopg import sql

from litsieve.corpus.scope import Scope
from litsieve.store.database import Database
from litsieve.store.queries import query

DOUBTFUL_FROM, SURE_FROM = 0.2, 0.8
EXCLUDED, INCLUDED = -1.0, 2.0
"""The verdicts that a person gives."""


class Decided(NamedTuple):
    """The decisions on one screen or classification, up to a moment."""

    subject: int
    through: int


@dataclass(frozen=True)
class Decision:
    key: int
    id: str
    title: str
    label: str | None
    decision: Literal["include", "exclude"]
    note: str
    decided_by: str
    decided_at: datetime


def standing(database: Database, decided: Decided | None, sequence: int) -> list[Decision]:
    if not decided:
        return []
    return database.objects(
        Decision, "decisions.standing", decided._asdict() | {"sequence": sequence}
    )


def screen_decisions(database: Database, decided: Decided | None, sequence: int) -> dict[int, bool]:
    """Whether a person includes a paper, by key."""
    found = standing(database, decided, sequence)
    return {one.key: one.decision == "include" for one in found if one.label is None}


def verdict(question: int, decided: Decided | None = None, label: str = "") -> sql.Composed:
    """An expression over a row named `paper`. NULL if it is neither decided nor judged."""
    probability = query("decisions.probability", question=sql.Literal(question))
    if not decided:
        return probability
    values = decided._asdict() | {"label": label, "included": INCLUDED, "excluded": EXCLUDED}
    return query("decisions.verdict", probability=probability, **_literals(values))


def probabilities_of(
    database: Database, question: int, keys: Sequence[int], sequence: int
) -> dict[int, float | None]:
    """The judge's own, whatever a person decided."""
    parts = {"probability": verdict(question), "sequence": sql.Literal(sequence)}
    return database.mapping(query("sets.probabilities_of", **parts), [list(keys)])


def label_hit_counts(labels: dict[str, int], decided: Decided | None) -> sql.Composed:
    """An aggregate over rows named `paper`: an array with each label's hits."""
    sure = sql.Literal(SURE_FROM)
    counts = [
        query("sets.count_hits", verdict=verdict(question, decided, label), sure=sure)
        for label, question in labels.items()
    ]
    return query("sets.counts", counts=sql.SQL(", ").join(counts))


def with_included(pool: Scope, decided: Decided | None) -> sql.Composed:
    """Key, id and text of a screen's pool, and of the papers that a person added."""
    if not decided:
        return pool.papers()
    values = decided._asdict() | {"sequence": pool.sequence}
    return query("decisions.with_included", papers=pool.papers(), **_literals(values))


def _literals(values: dict[str, object]) -> dict[str, sql.Composable]:
    # In hexadecimal, since a percent sign in a label would be taken for a placeholder.
    return {
        name: sql.SQL("convert_from({}, 'UTF8')").format(sql.Literal(value.encode()))
        if isinstance(value, str)
        else sql.Literal(value)
        for name, value in values.items()
    }

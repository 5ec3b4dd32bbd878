"""Sets: immutable lists of papers, named by a hash of all that decides their members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import sql
from psycopg.types.json import Json, Jsonb
from pydantic import BaseModel

from litsieve.corpus.scope import Rule, Scope
from litsieve.store.database import Database
from litsieve.store.queries import query


class Details(BaseModel):
    lineage: str = ""
    """A hash of the operations behind the set, whatever the corpus held at the time."""
    notes: list[str] = []
    """Why the set may be partial. They follow it into every set made from it."""
    judges: list[str] = []
    screen: int | None = None
    """The question whose answers are its papers' probabilities."""
    labels: dict[str, int] = {}
    """The question behind each label."""
    threshold: float | None = None
    unjudged: int = 0


class StoredSet(BaseModel):
    id: int
    key: str
    operation: dict[str, Any]
    parents: list[int]
    sequence: int
    count: int
    rules: tuple[Rule, ...] | None
    """Only a root has them, in place of members."""
    details: Details
    ranked: bool

    @property
    def scope(self) -> Scope:
        if self.rules is None:
            return Scope(sequence=self.sequence, stored_set=self.id)
        return Scope(sequence=self.sequence, rules=self.rules)


@dataclass(frozen=True)
class Draft:
    """All of a set but its members."""

    key: str
    operation: dict[str, Any]
    parents: Sequence[StoredSet]
    sequence: int
    details: Details

    def save(self, database: Database, members: sql.Composed, ranked: bool = False) -> StoredSet:
        """`members` gives key, score and position."""
        database.run(query("sets.save", members=members), self._columns() | {"ranked": ranked})
        return load_set(database, key=self.key)[0]

    def save_root(self, database: Database, rules: Sequence[Rule], count: int) -> StoredSet:
        database.run("sets.save_root", self._columns() | {"rules": Jsonb(rules), "count": count})
        return load_set(database, key=self.key)[0]

    def _columns(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "operation": Jsonb(self.operation),
            "parents": [parent.id for parent in self.parents],
            "sequence": self.sequence,
            "details": Json(self.details.model_dump()),
        }


def load_set(database: Database, **column: object) -> list[StoredSet]:
    """By `id` or by `key`; empty if there is none."""
    [(name, value)] = column.items()
    condition = sql.SQL("{} = %s").format(sql.Identifier(name))
    return database.objects(StoredSet, query("sets.load", condition=condition), [value])


def listed(keys: Sequence[int], scores: Sequence[float] = ()) -> sql.Composed:
    """Papers given one by one, as members."""
    arrays = {"keys": keys, "scores": scores}
    texts = {name: "{" + ",".join(map(repr, values)) + "}" for name, values in arrays.items()}
    return query("sets.listed", **{name: sql.Literal(text) for name, text in texts.items()})


def union(operands: Sequence[sql.Composed]) -> sql.Composed:
    return query("sets.union", operands=_stacked(operands))


def intersection(operands: Sequence[sql.Composed]) -> sql.Composed:
    """With the first operand's order and scores."""
    return query(
        "sets.combine", operands=_stacked(operands), occurrences=sql.Literal(len(operands))
    )


def difference(operands: Sequence[sql.Composed]) -> sql.Composed:
    return query("sets.combine", operands=_stacked(operands), occurrences=sql.Literal(1))


def _stacked(operands: Sequence[sql.Composed]) -> sql.Composed:
    return sql.SQL(" UNION ALL ").join(
        query("sets.operand", members=members, is_first=sql.Literal(position == 0))
        for position, members in enumerate(operands)
    )

"""Sets: immutable lists of papers, named by a hash of all that decides their members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from psycopg import sql
from psycopg.types.json import Json, Jsonb
from pydantic import BaseModel

from litsieve.corpus.membership import Keys, member_keys, membership
from litsieve.corpus.scope import Rule, Scope
from litsieve.reviews.completeness import Completeness, JudgeMisses
from litsieve.reviews.verdicts import Decided, verdict
from litsieve.store.arrays import pack_floats, pack_integers, unpack_array
from litsieve.store.database import Database
from litsieve.store.queries import query

Members = tuple[Keys, NDArray[np.float64] | None]


class Learning(BaseModel):
    """What the local judge learned from."""

    series: str
    """A hash of all of it but the pool's members and the decisions."""
    pool: int
    decisions: int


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
    screen_decisions: Decided | None = None
    label_decisions: Decided | None = None
    learning: Learning | None = None
    judge_misses: JudgeMisses | None = None
    threshold: float | None = None
    unjudged: int = 0
    completeness: Completeness | None = None

    def verdict(self, label: str = "") -> sql.Composed:
        """Of the screen, or of a label, as an expression over a row named `paper`."""
        if label:
            return verdict(self.labels[label], self.label_decisions, label)
        assert self.screen
        return verdict(self.screen, self.screen_decisions)


SCREEN_ANSWERS, LABEL_ANSWERS = {"screen", "screen_decisions"}, {"labels", "label_decisions"}
"""The fields of `Details` that pass together to a part of a judged set."""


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

    def save_list(
        self, database: Database, keys: ArrayLike, scores: ArrayLike | None = None
    ) -> StoredSet:
        """For members that are at hand, in order and without repeats."""
        columns = {
            "count": np.size(keys),
            "members": pack_integers(keys),
            "scores": None if scores is None else pack_floats(scores),
        }
        database.run("sets.save_list", self._columns() | columns)
        return load_set(database, key=self.key)[0]

    def save_part(self, database: Database, members: Members, kept: NDArray[np.bool_]) -> StoredSet:
        keys, scores = members
        return self.save_list(database, keys[kept], None if scores is None else scores[kept])

    def save_within(self, database: Database, keys: Sequence[int], within: StoredSet) -> StoredSet:
        """Those of the papers that `within` holds, in their order and each once."""
        distinct = np.array(list(dict.fromkeys(keys)), dtype=np.int32)
        return self.save_list(
            database, distinct[membership(database, within.scope).holds(distinct)]
        )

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


def save_loose(
    database: Database, key: str, operation: dict[str, Any], sequence: int, keys: ArrayLike
) -> StoredSet:
    """A set with no parents, for papers that need a scope. Under one key, the first list stays."""
    for stored in load_set(database, key=key):
        return stored
    return Draft(key, operation, [], sequence, Details(lineage=key)).save_list(database, keys)


def read_members(database: Database, stored: StoredSet) -> Members:
    """A set's keys in order, and its scores if it has any."""
    if stored.rules is not None:
        return np.sort(member_keys(database, stored.scope)), None
    [(keys, scores)] = database.rows("sets.packed_members", {"set": stored.id})
    return unpack_array(keys, ">i4"), scores and unpack_array(scores, ">f8")

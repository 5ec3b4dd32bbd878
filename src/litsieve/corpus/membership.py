"""Which papers a scope holds, as a mask over keys."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from litsieve.corpus.papers import corpus_state
from litsieve.corpus.scope import Scope
from litsieve.store.arrays import unpack_integers
from litsieve.store.database import Database
from litsieve.store.queries import query

Keys = NDArray[np.int32]


class Membership:
    def __init__(self, mask: NDArray[np.bool_], count: int, gapless: bool = False) -> None:
        """The mask's last place is false, and stands for every later key."""
        self._mask, self.count, self._gapless = mask, count, gapless

    @classmethod
    def of(cls, keys: Keys) -> "Membership":
        mask = np.zeros(keys.max(initial=0) + 2, dtype=bool)
        mask[keys] = True
        return cls(mask, len(keys))

    def holds(self, papers: Keys) -> NDArray[np.bool_]:
        if self._gapless:
            return papers < len(self._mask) - 1
        return self._mask.take(papers, mode="clip")

    def without(self, papers: Keys) -> "Membership":
        if not len(held := papers[self.holds(papers)]):
            return self
        mask = self._mask.copy()
        mask[held] = False
        return Membership(mask, self.count - len(held))


def distinct(keys: Keys) -> Keys:
    """Ascending. Through a mask, which is far faster than sorting."""
    return np.flatnonzero(Membership.of(keys)._mask).astype(np.int32)


@lru_cache(maxsize=16)
def membership(database: Database, scope: Scope) -> Membership:
    state = corpus_state(database)
    if scope.is_everything_at(state.sequence):
        removed = unpack_integers(database.value("corpus.removed", [scope.sequence]))
        mask = np.ones(state.last_key + 2, dtype=bool)
        mask[-1] = mask[removed] = False
        return Membership(mask, state.papers, gapless=not len(removed))
    return Membership.of(member_keys(database, scope))


def member_keys(database: Database, scope: Scope) -> Keys:
    """In no order."""
    return unpack_integers(database.value(query("scope.packed_keys", members=scope.members())))

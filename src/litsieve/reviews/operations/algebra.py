"""The operations `union`, `intersect` and `difference`."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from psycopg import sql

from litsieve.reviews.fields import References
from litsieve.reviews.operations.base import Context, Operation, answers_of, stored_or
from litsieve.reviews.sets import (
    LABEL_ANSWERS,
    SCREEN_ANSWERS,
    Details,
    StoredSet,
    difference,
    intersection,
    union,
)


class _Combination(Operation):
    @abstractmethod
    def _combine(self, operands: Sequence[sql.Composed]) -> sql.Composed: ...

    def make(self, context: Context) -> StoredSet:
        parents, draft = self.parents(context), self.draft(context)
        members = self._combine([parent.scope.members() for parent in parents])
        ranked = parents[0].ranked and not isinstance(self, Union)
        return stored_or(context, draft, lambda: draft.save(context.database, members, ranked))


class Union(_Combination):
    """Papers in any of the sets."""

    union: References

    references = ("union",)

    def _combine(self, operands: Sequence[sql.Composed]) -> sql.Composed:
        return union(operands)

    def _inherited_answers(self, parents: Sequence[Details]) -> dict[str, Any]:
        """Only what all parents share has a value for every paper."""
        inherited: dict[str, Any] = {}
        for fields in (SCREEN_ANSWERS, LABEL_ANSWERS):
            first, *others = (answers_of(parent, fields) for parent in parents)
            inherited |= first if all(other == first for other in others) else {}
        return inherited


class Intersect(_Combination):
    """Papers in all of the sets, in the order of the first."""

    intersect: References

    references = ("intersect",)

    def _combine(self, operands: Sequence[sql.Composed]) -> sql.Composed:
        return intersection(operands)

    def _inherited_answers(self, parents: Sequence[Details]) -> dict[str, Any]:
        screened = next((parent for parent in parents if parent.screen), parents[0])
        labelled = next((parent for parent in parents if parent.labels), parents[0])
        return answers_of(screened, SCREEN_ANSWERS) | answers_of(labelled, LABEL_ANSWERS)


class Difference(_Combination):
    """Papers in the first set and in none of the others, in the order of the first."""

    difference: References

    references = ("difference",)

    def _combine(self, operands: Sequence[sql.Composed]) -> sql.Composed:
        return difference(operands)

"""The operation `citations`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from litsieve.recall.citations.lists import SERVICE_TITLES, Direction, ServiceName
from litsieve.reviews.fields import Reference
from litsieve.reviews.operations.base import Context, Operation, stored_or
from litsieve.reviews.roots import CORPUS
from litsieve.reviews.sets import Details, StoredSet

_DEEPEST = 3


class Citations(Operation):
    """The papers that a set's papers cite, or that cite them, up to `depth` steps away."""

    citations: Reference
    direction: Literal["references", "citers", "both"] = "both"
    depth: Annotated[int, Field(ge=1, le=_DEEPEST)] = 1
    service: ServiceName = "semantic_scholar"
    within: Reference = CORPUS

    references = ("citations", "within")

    def make(self, context: Context) -> StoredSet:
        from litsieve.recall.citations.expansion import expand
        from litsieve.recall.citations.notes import gap_notes

        database, (seeds, within) = context.database, self.parents(context)
        directions: list[Direction] = (
            ["references", "citers"] if self.direction == "both" else [self.direction]
        )
        sequence = max(seeds.sequence, within.sequence)
        expansion = expand(database, self.service, seeds.scope, directions, self.depth, sequence)
        keys = sorted(expansion.found)
        notes = list(gap_notes(expansion, SERVICE_TITLES[self.service]))
        # The service's answers change with time, so they are part of the set's key.
        draft = self.draft(context, keys, notes, notes=notes)
        return stored_or(context, draft, lambda: draft.save_within(database, keys, within))

    def _inherited_answers(self, parents: Sequence[Details]) -> dict[str, Any]:
        """The seeds' probabilities say nothing of their neighbours; those of `within` do."""
        return super()._inherited_answers(parents[1:])

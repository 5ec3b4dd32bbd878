"""The operation `sweep`."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from litsieve.errors import InputError
from litsieve.reviews.fields import Reference
from litsieve.reviews.operations.base import Asks, Context, MistakeError, Operation
from litsieve.reviews.operations.judged import Screen
from litsieve.reviews.roots import CORPUS
from litsieve.reviews.sets import StoredSet
from litsieve.reviews.verdicts import screen_decisions

DEFAULT_BUDGET = 3_000
_ALL = 2**31


class Sweep(Operation):
    """A screen's papers and those that no channel recalled, with a statement of what remains."""

    sweep: Reference
    budget: Annotated[int, Field(ge=1, le=_ALL)] | None = None
    recall: Annotated[float, Field(gt=0, lt=1)] | None = None
    within: Reference = CORPUS
    seed: int = 0

    references = ("sweep", "within")

    @property
    def ceiling(self) -> int | None:
        """The most papers that one run has judged."""
        return self.budget or (None if self.recall else DEFAULT_BUDGET)

    def check_inputs(self, operations: Sequence[Operation | None]) -> None:
        if not isinstance(operations[0], Screen):
            raise MistakeError(f"sweep needs a screen, and '{self.sweep}' is none", "sweep")

    def asks(self, sets: Mapping[str, Operation]) -> Asks | None:
        screen = sets[self.sweep].asks(sets)
        return screen and Asks(screen.kind, screen.criteria, self.within, self.ceiling or _ALL)

    def carriers(self) -> list[str]:
        return [self.sweep]

    def make(self, context: Context) -> StoredSet:
        if Screen.name() not in context.resolve(self.sweep).operation:
            raise InputError("A sweep follows a screen. Screen these papers first.")
        # Imported on use: the learner's libraries take a while to load.
        from litsieve.reviews.sweeping.running import run_sweep

        return run_sweep(self, context, self._decisions(context))

    def _decisions(self, context: Context) -> dict[int, bool]:
        """Whether a person includes each paper. They teach the search and outrank the judge."""
        screen = context.resolve(self.sweep)
        made = screen_decisions(context.database, screen.details.screen_decisions, screen.sequence)
        return dict.fromkeys(context.known, True) | made

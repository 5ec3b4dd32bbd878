"""The operations that ask a judge, `screen` and `classify`, and those that read its answers."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from psycopg import sql
from pydantic import Field

from litsieve.corpus.scope import Scope
from litsieve.errors import suggest
from litsieve.judging.task import Criterion, Task
from litsieve.reviews.fields import Reference, Text
from litsieve.reviews.operations.base import Asks, Context, MistakeError, Operation, stored_or
from litsieve.reviews.sets import Draft, StoredSet, load_set
from litsieve.store.queries import query

DOUBTFUL_FROM, SURE_FROM = 0.2, 0.8
_ABOVE_ALL = 2.0
_MOST_LABELS = 200


class _Judged(Operation):
    def _judge(
        self, context: Context, asks: Asks, **details: object
    ) -> tuple[Draft, dict[str, int]]:
        [pool] = self.parents(context)
        screening = asks.kind == "screening"
        task = Task(
            judge=context.judge,
            kind=asks.kind,
            criteria=asks.criteria,
            pool=pool.scope,
            known=list(context.known) if screening else [],
        )
        job = context.job(task)
        unjudged = job.run(context.observer)
        note = (
            f"{unjudged:,} of {pool.count:,} papers got no valid answer in {task.kind}. They are "
            "not judged, rather than excluded; running again asks about them again."
        )
        answers = {"screen": job.questions[""]} if screening else {"labels": job.questions}
        draft = self.draft(
            context,
            job.questions,
            unjudged,
            notes=[note] if unjudged else [],
            judges=[f"{task.judge.name} ({job.model})"],
            unjudged=unjudged,
            **answers | details,
        )
        return draft, job.questions


class Screen(_Judged):
    """The papers that the judge finds likely enough to meet a criterion, likeliest first."""

    screen: Reference
    include: Text
    exclude: Text | None = None
    threshold: Annotated[float, Field(ge=0, le=1)] = DOUBTFUL_FROM

    references = ("screen",)

    def asks(self, sets: Mapping[str, Operation]) -> Asks:
        criterion = Criterion(include=self.include, exclude=self.exclude)
        return Asks("screening", {"": criterion}, self.screen)

    def make(self, context: Context) -> StoredSet:
        draft, questions = self._judge(context, self.asks({}), threshold=self.threshold)
        pool = draft.parents[0].scope
        return _save_band(context, draft, pool, questions[""], (self.threshold, _ABOVE_ALL))


class Classify(_Judged):
    """All papers of a set, each with a probability for every label."""

    classify: Reference
    labels: Annotated[dict[Text, Text], Field(min_length=1, max_length=_MOST_LABELS)]

    references = ("classify",)

    def asks(self, sets: Mapping[str, Operation]) -> Asks:
        criteria = {name: Criterion(include=text) for name, text in self.labels.items()}
        return Asks("classification", criteria, self.classify)

    def make(self, context: Context) -> StoredSet:
        draft, _ = self._judge(context, self.asks({}))
        [pool] = draft.parents
        return stored_or(
            context, draft, lambda: draft.save(context.database, pool.scope.members(), pool.ranked)
        )


class Status(Operation):
    """A part of what a screen looked at."""

    status: Literal["included", "borderline", "excluded", "unjudged"]
    of: Reference

    references = ("of",)

    def check_inputs(self, operations: Sequence[Operation | None]) -> None:
        if not isinstance(operations[0], Screen):
            raise MistakeError(f"status needs a screen, and '{self.of}' is none", "of")

    def drawn_from(self, sets: Mapping[str, Operation]) -> list[str]:
        return [self.of, *sets[self.of].inputs()]

    def make(self, context: Context) -> StoredSet:
        [screened] = self.parents(context)
        [pool] = load_set(context.database, id=screened.parents[0])
        question, threshold = screened.details.screen, screened.details.threshold
        assert question and threshold is not None
        band = {
            "included": (threshold, _ABOVE_ALL),
            "borderline": (DOUBTFUL_FROM, SURE_FROM),
            "excluded": (0.0, threshold),
            "unjudged": None,
        }[self.status]
        return _save_band(context, self.draft(context), pool.scope, question, band)


class Label(Operation):
    """The papers of a classification that have a label, likeliest first."""

    label: Text
    of: Reference
    band: Literal["hits", "uncertain"] = "hits"

    references = ("of",)

    def check_inputs(self, operations: Sequence[Operation | None]) -> None:
        [classify] = operations
        if not isinstance(classify, Classify):
            raise MistakeError(f"label needs a classify set, and '{self.of}' is none", "of")
        if self.label not in classify.labels:
            hint = suggest(self.label, classify.labels)
            raise MistakeError(f"'{self.of}' has no label '{self.label}'. {hint}", "label")

    def make(self, context: Context) -> StoredSet:
        [classified] = self.parents(context)
        band = (SURE_FROM, _ABOVE_ALL) if self.band == "hits" else (DOUBTFUL_FROM, SURE_FROM)
        question = classified.details.labels[self.label]
        return _save_band(context, self.draft(context), classified.scope, question, band)


def _save_band(
    context: Context, draft: Draft, pool: Scope, question: int, band: tuple[float, float] | None
) -> StoredSet:
    """From the band's lower end up to, not including, its upper. None gives the unjudged."""
    if band:
        condition = query("sets.between", low=sql.Literal(band[0]), high=sql.Literal(band[1]))
    else:
        condition = query("sets.unjudged")
    parts = {"papers": pool.papers(), "question": sql.Literal(question), "condition": condition}
    members = query("sets.by_probability", **parts)
    return stored_or(context, draft, lambda: draft.save(context.database, members))

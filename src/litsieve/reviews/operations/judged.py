"""The operations that ask a judge, `screen` and `classify`, and those that read its answers."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from psycopg import sql
from pydantic import Field

from litsieve.errors import suggest
from litsieve.judging.task import Criterion
from litsieve.reviews.answers import Answers, get_answers
from litsieve.reviews.audits import judge_misses, screening_digest
from litsieve.reviews.fields import Reference, Text
from litsieve.reviews.operations.base import Asks, Context, MistakeError, Operation, stored_or
from litsieve.reviews.sets import Draft, StoredSet, load_set
from litsieve.reviews.verdicts import (
    DOUBTFUL_FROM,
    EXCLUDED,
    INCLUDED,
    SURE_FROM,
    screen_decisions,
    with_included,
)
from litsieve.store.database import Database
from litsieve.store.queries import query

_ABOVE_ALL = INCLUDED + 1
_MOST_LABELS = 200


class _Judged(Operation):
    def _draft(
        self, context: Context, answers: Answers, *deciding: object, **details: object
    ) -> Draft:
        [pool] = self.parents(context)
        kind = "screening" if isinstance(self, Screen) else "classification"
        note = (
            f"{answers.unjudged:,} of {pool.count:,} papers got no valid answer in {kind}. They "
            "are not judged, rather than excluded; running again asks about them again."
        )
        return self.draft(
            context,
            answers.questions,
            answers.unjudged,
            *filter(None, [context.decided, *deciding]),
            notes=[note] if answers.unjudged else [],
            judges=[answers.judge],
            unjudged=answers.unjudged,
            learning=answers.learning,
            **details,
        )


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
        database, decided, [pool] = context.database, context.decided, self.parents(context)
        answers, misses = get_answers(context, self.asks({}), pool), None
        if decided:
            decisions = screen_decisions(database, decided, pool.sequence)
            screening = screening_digest(self.parameters(), answers.judge)
            misses = judge_misses(database, decided.subject, screening, decisions)
        details = {"screen": answers.questions[""], "screen_decisions": decided}
        draft = self._draft(
            context,
            answers,
            misses and misses.model_dump(),
            threshold=self.threshold,
            judge_misses=misses,
            **details,
        )
        return save_band(
            context, draft, with_included(pool.scope, decided), (self.threshold, _ABOVE_ALL)
        )


class Classify(_Judged):
    """All papers of a set, each with a probability for every label."""

    classify: Reference
    labels: Annotated[dict[Text, Text], Field(min_length=1, max_length=_MOST_LABELS)]

    references = ("classify",)

    def asks(self, sets: Mapping[str, Operation]) -> Asks:
        criteria = {name: Criterion(include=text) for name, text in self.labels.items()}
        return Asks("classification", criteria, self.classify)

    def make(self, context: Context) -> StoredSet:
        [pool] = self.parents(context)
        answers = get_answers(context, self.asks({}), pool)
        # It holds the same papers, so what was said of their completeness stays true.
        details = {"label_decisions": context.decided, "completeness": pool.details.completeness}
        draft = self._draft(context, answers, labels=answers.questions, **details)
        return stored_or(
            context, draft, lambda: draft.save(context.database, pool.scope.members(), pool.ranked)
        )


class Status(Operation):
    """A part of what a screen or a sweep looked at."""

    status: Literal["included", "borderline", "excluded", "unjudged"]
    of: Reference

    references = ("of",)

    def check_inputs(self, operations: Sequence[Operation | None]) -> None:
        if not operations[0] or operations[0].name() not in ("screen", "sweep"):
            raise MistakeError(f"status needs a screen or a sweep, and '{self.of}' is none", "of")

    def drawn_from(self, sets: Mapping[str, Operation]) -> list[str]:
        return [self.of, *sets[self.of].inputs()]

    def make(self, context: Context) -> StoredSet:
        [screened] = self.parents(context)
        threshold = screened.details.threshold
        assert threshold is not None
        band = {
            "included": (threshold, _ABOVE_ALL),
            "borderline": (DOUBTFUL_FROM, SURE_FROM),
            "excluded": (EXCLUDED, threshold),
            "unjudged": None,
        }[self.status]
        pool = looked_at(context.database, screened).scope
        papers = with_included(pool, screened.details.screen_decisions)
        return save_band(context, self.draft(context), papers, band)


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
        return save_band(context, self.draft(context), classified.scope.papers(), band, self.label)


def looked_at(database: Database, judged: StoredSet) -> StoredSet:
    """The papers that a screen or a sweep had the judge look at."""
    completeness = judged.details.completeness
    pool = completeness.judged_sets["all"] if completeness else judged.parents[0]
    return load_set(database, id=pool)[0]


def save_band(
    context: Context,
    draft: Draft,
    papers: sql.Composed,
    band: tuple[float, float] | None,
    label: str = "",
) -> StoredSet:
    """From the band's lower end up to, not including, its upper. None gives the unjudged."""
    if band:
        condition = query("sets.between", low=sql.Literal(band[0]), high=sql.Literal(band[1]))
    else:
        condition = query("sets.unjudged")
    parts = {"papers": papers, "verdict": draft.details.verdict(label), "condition": condition}
    members = query("sets.by_verdict", **parts)
    return stored_or(context, draft, lambda: draft.save(context.database, members))

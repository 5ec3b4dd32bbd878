"""The operation `keyword`."""

from collections.abc import Sequence
from typing import Self

from psycopg import sql
from pydantic import model_validator

from litsieve.corpus.scope import Scope
from litsieve.recall.phrases import parse_phrase
from litsieve.reviews.fields import Phrases, Reference
from litsieve.reviews.operations.base import Context, MistakeError, Operation, stored_or
from litsieve.reviews.roots import CORPUS
from litsieve.reviews.sets import StoredSet, intersection, listed
from litsieve.store.database import Database


class Keyword(Operation):
    """Papers whose title or abstract contains any of the phrases."""

    keyword: Phrases
    literal: bool = False
    within: Reference = CORPUS

    references = ("within",)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_phrases("keyword", self.keyword, self.literal)
        return self

    def make(self, context: Context) -> StoredSet:
        database, scope, draft = (
            context.database,
            self.parents(context)[0].scope,
            self.draft(context),
        )

        def compute() -> StoredSet:
            members = matching(database, self.keyword, self.literal, scope)
            if not scope.is_everything_at(scope.sequence):
                members = intersection([members, scope.members()])
            return draft.save(database, members)

        return stored_or(context, draft, compute)


def check_phrases(field: str, phrases: Sequence[str], literal: bool) -> None:
    for position, phrase in enumerate(() if literal else phrases):
        try:
            parse_phrase(phrase)
        except ValueError as error:
            raise MistakeError(str(error), field, position) from None


def matching(
    database: Database, phrases: Sequence[str], literal: bool, scope: Scope
) -> sql.Composed:
    """Every match in scope, and possibly others."""
    from litsieve.recall.keyword import match_literally, match_phrases

    if literal:
        return listed(sorted(match_literally(database, phrases, scope)))
    return listed(match_phrases(database, phrases, scope.sequence).tolist())

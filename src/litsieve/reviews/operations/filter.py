"""The operation `filter`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from psycopg import sql
from pydantic import BeforeValidator, Field, model_validator

from litsieve.corpus.categories import expand_category
from litsieve.corpus.coverage import gaps
from litsieve.corpus.scope import Rule
from litsieve.reviews.fields import (
    Categories,
    FirstDay,
    LastDay,
    Phrases,
    Reference,
    Text,
    as_list,
)
from litsieve.reviews.operations.base import Context, MistakeError, Operation, stored_or
from litsieve.reviews.operations.keyword import check_phrases, matching
from litsieve.reviews.operations.semantic import (
    Semantic,
    query_vector,
    rank_within,
    unembedded_note,
)
from litsieve.reviews.sets import Draft, StoredSet, intersection, listed
from litsieve.store.queries import query

_UNDECIDED = {
    "since": "have no date, and were left out",
    "until": "have no date, and were left out",
    "categories": "have no category, and were left out",
    "code": "were left out for `has: code`, though their source lacked the comments field, "
    "where a link may be",
    "doi": "were left out because their source does not say whether they have a DOI",
    "journal_ref": "were left out because their source does not say whether they have a "
    "journal reference",
    "withdrawn": "were left out because their source does not say whether they are withdrawn",
    "not_withdrawn": "were kept, though their source does not say whether they are withdrawn",
}


def _resource(value: Any) -> Any:
    name = str(value).lower().replace("-", "_").replace(" ", "_")
    return "journal_ref" if name in ("journal", "journal_reference") else name


Resource = Annotated[Literal["code", "doi", "journal_ref"], BeforeValidator(_resource)]


class Filter(Operation):
    """The papers of a set that meet every condition, in that set's order."""

    filter: Reference
    since: FirstDay | None = None
    until: LastDay | None = None
    categories: Categories | None = None
    has: Annotated[tuple[Resource, ...], BeforeValidator(as_list)] = ()
    withdrawn: bool | None = None
    keywords: Phrases | None = None
    literal: bool = False
    similar_to: Text | None = None
    min_similarity: Annotated[float, Field(ge=-1, le=1)] | None = None
    """To `similar_to`; without that, to the text of the semantic set being filtered."""

    references = ("filter",)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_phrases("keywords", self.keywords or (), self.literal)
        if self.since and self.until and self.since > self.until:
            raise MistakeError(f"since ({self.since}) is after until ({self.until})", "since")
        if self.similar_to and self.min_similarity is None:
            raise MistakeError("similar_to needs min_similarity, such as 0.4", "similar_to")
        return self

    def check_inputs(self, operations: Sequence[Operation | None]) -> None:
        has_query = self.similar_to or isinstance(operations[0], Semantic)
        if self.min_similarity is not None and not has_query:
            raise MistakeError(
                "min_similarity needs similar_to, unless it filters a semantic set",
                "min_similarity",
            )

    def make(self, context: Context) -> StoredSet:
        [parent] = self.parents(context)
        notes = gaps(context.database, self.since) if self.since else []
        if not self.similar_to:
            draft = self.draft(context, notes, notes=notes)
            return stored_or(context, draft, lambda: self._compute(context, draft, []))
        from litsieve.recall.rankings import Request
        from litsieve.recall.similarity import Depth

        depth = Depth(floor=self.min_similarity)
        request = Request(query_vector(context, self.filter, self.similar_to), depth)
        [ranking] = rank_within(context, self.filter, [request])
        similar = listed(ranking.papers[: ranking.length_at(depth)].tolist())
        notes += unembedded_note(ranking, parent)
        draft = self.draft(context, ranking.key, notes, notes=notes)
        return stored_or(context, draft, lambda: self._compute(context, draft, [similar]))

    def _compute(self, context: Context, draft: Draft, lists: list[sql.Composed]) -> StoredSet:
        database, [parent], rules = context.database, draft.parents, self._rules()
        scope = parent.scope.narrowed(rules)
        notes = list(draft.details.notes)
        for rule in rules:
            others = [other for other in rules if other != rule]
            if count := parent.scope.count_undecided(database, rule, others):
                notes.append(f"{count:,} papers {_UNDECIDED[rule.name]}.")
        for year in self._split_years():
            bare = parent.scope.narrowed([Rule("bare_year", f"{year:04}-01-01")])
            if count := bare.count(database):
                notes.append(f"{count:,} papers are dated only {year}, and count as of 1 January.")
        details = draft.details.model_copy(update={"notes": list(dict.fromkeys(notes))})
        draft, members = replace(draft, details=details), scope.members()
        if self.keywords:
            lists = [*lists, matching(database, self.keywords, self.literal, scope)]
        if self.min_similarity is not None and not self.similar_to:
            floor = sql.Literal(self.min_similarity)
            members = query("sets.scoring_at_least", members=members, floor=floor)
        if parent.rules is not None and not lists:
            return draft.save_root(database, scope.rules, scope.count(database))
        return draft.save(database, intersection([members, *lists]), parent.ranked)

    def _split_years(self) -> list[int]:
        """Those of which the span covers only a part."""
        ends = ((self.since, (1, 1)), (self.until, (12, 31)))
        return [day.year for day, whole in ends if day and (day.month, day.day) != whole]

    def _rules(self) -> list[Rule]:
        rules = [Rule(resource) for resource in dict.fromkeys(self.has)]
        if self.since:
            rules.append(Rule("since", self.since.isoformat()))
        if self.until:
            rules.append(Rule("until", self.until.isoformat()))
        if self.categories:
            expanded = {name for given in self.categories for name in expand_category(given)}
            rules.append(Rule("categories", tuple(sorted(expanded))))
        if self.withdrawn is not None:
            rules.append(Rule("withdrawn" if self.withdrawn else "not_withdrawn"))
        return rules

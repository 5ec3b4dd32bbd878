"""The operation `filter`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from litsieve.corpus.categories import expand_category
from litsieve.corpus.coverage import gaps
from litsieve.corpus.membership import Keys, Membership
from litsieve.corpus.scope import Rule
from litsieve.recall.keyword import match_in_scope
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
from litsieve.reviews.operations.keyword import check_phrases
from litsieve.reviews.operations.semantic import (
    Nearest,
    query_vector,
    rank_within,
    unembedded_note,
)
from litsieve.reviews.sets import Draft, StoredSet, read_members
from litsieve.store.arrays import unpack_integers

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
        has_query = self.similar_to or isinstance(operations[0], Nearest)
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
        similar = ranking.papers[: ranking.length_at(depth)]
        notes += unembedded_note(ranking, parent)
        draft = self.draft(context, ranking.key, notes, notes=notes)
        return stored_or(context, draft, lambda: self._compute(context, draft, [similar]))

    def _compute(self, context: Context, draft: Draft, lists: list[Keys]) -> StoredSet:
        """Each of `lists` holds the parent's papers that meet one condition."""
        database, [parent], rules = context.database, draft.parents, self.rules()
        if self.keywords:
            lists = [*lists, match_in_scope(database, self.keywords, parent.scope, self.literal)]
        stays_root = parent.rules is not None and not lists
        if rules or stays_root:
            passing, notes = self._sift(context, parent, rules)
            notes = list(dict.fromkeys([*draft.details.notes, *notes]))
            draft = replace(draft, details=draft.details.model_copy(update={"notes": notes}))
            if stays_root:
                return draft.save_root(database, parent.scope.narrowed(rules).rules, len(passing))
            lists = [*lists, passing]
        if parent.rules is None:
            keys, scores = read_members(database, parent)
        else:
            keys, scores = np.sort(lists[0]), None
        kept = np.ones(len(keys), dtype=bool)
        for meeting in lists:
            kept &= Membership.of(meeting).holds(keys)
        if scores is not None and self.min_similarity is not None and not self.similar_to:
            kept &= scores >= self.min_similarity
        return draft.save_part(database, (keys, scores), kept)

    def _sift(
        self, context: Context, parent: StoredSet, rules: list[Rule]
    ) -> tuple[Keys, list[str]]:
        """The papers that pass the rules, and notes on those that the rules could not tell."""
        bare = {year: Rule("bare_year", f"{year:04}-01-01") for year in self._split_years()}
        packed, counts = parent.scope.sift(context.database, rules, list(bare.values()))
        notes = [f"{counts[r]:,} papers {_UNDECIDED[r.name]}." for r in rules if counts[r]]
        notes += [
            f"{counts[rule]:,} papers are dated only {year}, and count as of 1 January."
            for year, rule in bare.items()
            if counts[rule]
        ]
        return unpack_integers(packed), notes

    def _split_years(self) -> list[int]:
        """Those of which the span covers only a part."""
        ends = ((self.since, (1, 1)), (self.until, (12, 31)))
        return [day.year for day, whole in ends if day and (day.month, day.day) != whole]

    def rules(self) -> list[Rule]:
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

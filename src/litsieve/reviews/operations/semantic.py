"""The operation `semantic`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from pydantic import BeforeValidator

from litsieve.embedding.inventory import list_shards
from litsieve.embedding.models import model_in_service
from litsieve.errors import InputError
from litsieve.progress import say
from litsieve.reviews.fields import Reference, Text
from litsieve.reviews.operations.base import Context, Operation, stored_or
from litsieve.reviews.roots import CORPUS
from litsieve.reviews.sets import StoredSet, listed
from litsieve.store.digests import digest

if TYPE_CHECKING:
    from litsieve.embedding.providers import Vectors
    from litsieve.recall.rankings import Ranking, Request

ELBOW_DEPTH = 5_000
"""`k: elbow` looks for the bend in the curve of this many papers."""
# With more of the scope unembedded, the k-th score says little about the whole.
_MOST_UNEMBEDDED = 0.1


def _count_or_elbow(value: Any) -> Any:
    text = str(value).strip().lower().replace(",", "").replace("_", "")
    if text == "elbow":
        return text
    if not (text.isascii() and text.isdigit() and 0 < int(text[:12]) < 2**31):
        raise ValueError(f"k is '{value}'. Give a number of papers, from 1 up, or 'elbow'")
    return int(text)


@dataclass(frozen=True)
class _Cut:
    similarity: float
    ranking: str
    count: int
    short: bool


class Semantic(Operation):
    """The papers nearest in meaning to a text.

    In a review, the first run turns `k` into a similarity, and later runs keep every paper above
    it. So an update never drops a paper merely because newer ones outrank it.
    """

    semantic: Text
    k: Annotated[int | Literal["elbow"], BeforeValidator(_count_or_elbow)] = "elbow"
    method: Literal["exact", "approximate", "auto"] = "exact"
    within: Reference = CORPUS

    references = ("within",)

    def make(self, context: Context) -> StoredSet:
        return self.make_with_ranking(context)[0]

    def make_with_ranking(self, context: Context) -> tuple[StoredSet, "Ranking"]:
        request, cut = self._plan(context)
        [ranking] = rank_within(context, self.within, [request])
        if not cut:
            count = self._fix_cut(context, request, ranking)
        else:
            count = cut.count if request.depth.floor is None else ranking.length_at(request.depth)
        if cut and count > 2 * cut.count:
            say(
                f"'{self.semantic}' has grown from {cut.count:,} to {count:,} papers above its "
                "first cut. To cut it anew, run the review with --recut."
            )
        notes = unembedded_note(ranking, self.parents(context)[0])
        draft = self.draft(context, ranking.key, count, notes=notes)

        def compute() -> StoredSet:
            members = listed(ranking.papers[:count].tolist(), ranking.scores[:count].tolist())
            return draft.save(context.database, members, ranked=True)

        return stored_or(context, draft, compute), ranking

    def _channel(self, context: Context) -> str:
        return digest(self.lineage(self.parents(context)), model_in_service(context.database).name)

    def _plan(self, context: Context) -> tuple["Request", _Cut | None]:
        from litsieve.recall.rankings import Request
        from litsieve.recall.similarity import Depth

        vector = query_vector(context, self.within, self.semantic)
        request = Request(
            vector, Depth(k=ELBOW_DEPTH if self.k == "elbow" else self.k), self.method
        )
        cut = self._cut(context)
        if not cut or cut.ranking == self._ranking_key(context, vector):
            return request, cut
        if cut.short:
            self._fix_cut(context, request, rank_within(context, self.within, [request])[0])
            cut = self._cut(context) or cut
        return Request(vector, Depth(floor=cut.similarity), self.method), cut

    def _cut(self, context: Context) -> _Cut | None:
        channel = [context.review, self._channel(context)]
        return next(iter(context.database.objects(_Cut, "reviews.cut", channel)), None)

    def _fix_cut(self, context: Context, request: "Request", ranking: "Ranking") -> int:
        """Applies `k`, and returns how many papers that keeps. A review's cut only ever falls."""
        from litsieve.recall.curve import elbow

        length = ranking.length_at(request.depth)
        count = elbow(ranking.scores[:length]) if self.k == "elbow" else length
        is_typical = ranking.unembedded <= _MOST_UNEMBEDDED * context.resolve(self.within).count
        if context.review and count and is_typical:
            cut = _Cut(
                similarity=float(ranking.scores[count - 1]),
                ranking=self._ranking_key(context, request.vector),
                count=count,
                short=length != request.depth.k,
            )
            channel = {"review": context.review, "channel": self._channel(context)}
            context.database.run("reviews.fix_cut", channel | vars(cut))
        return count

    def _ranking_key(self, context: Context, vector: "Vectors") -> str:
        from litsieve.recall.rankings import Ranker

        database, scope = context.database, context.resolve(self.within).scope
        return Ranker(database, model_in_service(database), scope).key(vector)


def rank_together(context: Context, operations: Sequence[Semantic]) -> None:
    """Ranks for all of them in one scan per scope. Each then finds its ranking stored."""
    by_scope: defaultdict[str, list[Request]] = defaultdict(list)
    for operation in operations:
        by_scope[operation.within].append(operation._plan(context)[0])
    for within, requests in by_scope.items():
        rank_within(context, within, requests)


def query_vector(context: Context, within: str, text: str) -> "Vectors":
    """Also sees to it that there are vectors to compare it with."""
    from litsieve.embedding.embed import embed_papers, embed_queries

    database, model = context.database, model_in_service(context.database)
    if (searched := context.resolve(within)).rules is None:
        # A stored set is a review's candidates: worth embedding now. A root could take hours.
        embed_papers(database, model, searched.scope)
    elif not list_shards(database, model):
        raise InputError("No paper is embedded yet. Run `litsieve index` first.")
    [vector] = embed_queries(database, model, [text])
    return cast("Vectors", vector)


def rank_within(context: Context, within: str, requests: Sequence["Request"]) -> list["Ranking"]:
    from litsieve.recall.rankings import rank

    database, scope = context.database, context.resolve(within).scope
    model, checkpoint = model_in_service(database), bool(context.review)
    return rank(database, model, scope, requests, checkpoint, context.observer)


def unembedded_note(ranking: "Ranking", within: StoredSet) -> list[str]:
    if not ranking.unembedded:
        return []
    return [
        f"{ranking.unembedded:,} of {within.count:,} papers were not embedded yet, so search by "
        "meaning could not find them. Run `litsieve index`, then run this again."
    ]

"""The operation `like`."""

from typing import TYPE_CHECKING

from litsieve.corpus.membership import member_keys
from litsieve.corpus.papers import load_papers
from litsieve.embedding.models import model_in_service
from litsieve.errors import InputError
from litsieve.recall.planner import Method
from litsieve.reviews.fields import Reference
from litsieve.reviews.operations.base import Context
from litsieve.reviews.operations.semantic import CountOrElbow, Nearest, prepare_scope
from litsieve.reviews.roots import CORPUS

if TYPE_CHECKING:
    from litsieve.embedding.providers import Vectors

MOST_EXAMPLES = 10_000


class Like(Nearest):
    """The papers nearest in meaning to the average of a set's papers."""

    like: Reference
    k: CountOrElbow = "elbow"
    method: Method = "exact"
    within: Reference = CORPUS

    references = ("within", "like")

    def _described(self) -> str:
        return f"like: {self.like}"

    def _vector(self, context: Context) -> "Vectors":
        from litsieve.corpus.quantisation import quantise
        from litsieve.embedding.embed import vectors_for
        from litsieve.recall.similarity import norms

        database, examples = context.database, context.resolve(self.like)
        if not 0 < examples.count <= MOST_EXAMPLES:
            raise InputError(
                f"`like` needs 1 to {MOST_EXAMPLES:,} example papers, and was given "
                f"{examples.count:,}. {' '.join(examples.details.notes)}".strip()
            )
        prepare_scope(context, self.within)
        keys = member_keys(database, examples.scope).tolist()
        # In one order, so that the sum has the same bits in every database.
        papers = sorted(load_papers(database, keys, examples.sequence), key=lambda one: one.text)
        vectors = vectors_for(database, model_in_service(database), papers)
        centre: Vectors = quantise((vectors / norms(vectors)[:, None]).sum(axis=0)[None])[0]
        if not centre.any():
            raise InputError("The examples of `like` cancel each other out. Give other ones.")
        return centre

    def _query_identity(self, vector: "Vectors") -> list[str]:
        return [vector.tobytes().hex()]

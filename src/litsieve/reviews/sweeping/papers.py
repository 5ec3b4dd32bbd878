"""The papers of a sweep, read from the database and the indexes as they are needed."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from psycopg import sql

from litsieve.corpus.papers import Paper, load_papers
from litsieve.corpus.scope import Scope
from litsieve.embedding.embed import embed_queries
from litsieve.embedding.inventory import list_shards, reconcile
from litsieve.embedding.models import model_in_service
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.judging.scoring.collection import Rows, Scores
from litsieve.recall.keyword import match_phrases
from litsieve.recall.rankings import score_scope
from litsieve.reviews.sweeping.learner import Features
from litsieve.reviews.sweeping.search import Mask
from litsieve.store.database import Database
from litsieve.store.queries import query

_DRAWN = np.dtype([("key", ">i4"), ("order", ">u8"), ("priority", ">u8")])


class StoredPapers:
    """The scope and some other papers, numbered in an order that the seed decides."""

    def __init__(
        self, database: Database, scope: Scope, others: Sequence[Scope], seed: int, draw: str
    ) -> None:
        self._database, self._scope = database, scope
        self._sequence = max(one.sequence for one in (scope, *others))
        self._model = model_in_service(database)
        parts = (query("sweeps.ids", papers=one.papers()) for one in (scope, *others))
        statement = query("sweeps.drawn_papers", papers=sql.SQL(" UNION ALL ").join(parts))
        packed = database.value(statement, {"order": f"{seed}:", "draw": draw})
        drawn = np.frombuffer(packed, _DRAWN)
        drawn = drawn[np.unique(drawn["key"], return_index=True)[1]]
        drawn = drawn[np.argsort(drawn["order"])]
        self.keys = drawn["key"].astype(np.int32)
        self.priorities: Scores = drawn["priority"] / 2.0**64
        self._row_of = np.full(self.keys.max(initial=0) + 2, -1, dtype=np.intp)
        self._row_of[self.keys] = np.arange(len(self.keys))

    def rows(self, keys: Sequence[int] | NDArray[np.int32]) -> Rows:
        """Of those that are among its papers."""
        rows = self._rows_or_none(keys)
        return rows[rows >= 0]

    def mask(self, keys: Iterable[int]) -> Mask:
        mask = np.zeros(len(self.keys), dtype=bool)
        mask[self.rows(list(keys))] = True
        return mask

    def spread(self, keys: Sequence[int] | NDArray[np.int32], values: object) -> Scores:
        """A value for every paper: NaN for those not given, and for None."""
        rows, spread = self._rows_or_none(keys), np.full(len(self.keys), np.nan)
        spread[rows[rows >= 0]] = np.asarray(values, dtype=np.float64)[rows >= 0]
        return spread

    def embed(self, text: str) -> NDArray[np.int8]:
        if not self._width:
            return np.zeros(0, np.int8)
        return np.asarray(embed_queries(self._database, self._model, [text])[0])

    def features(self, rows: Rows) -> Features:
        """Nothing is embedded here: that could take hours, and words alone can find a paper."""
        papers, vectors = self._load(rows), np.zeros((len(rows), self._width), np.int8)
        wanted = {"model": self._model.key, "papers": self.keys[rows].tolist()}
        stored = self._database.mapping("vectors.by_text", wanted) if self._width else {}
        if embedded := [at for at, paper in enumerate(papers) if paper.text in stored]:
            vectors[embedded] = decode_halfvecs([stored[papers[at].text] for at in embedded])
        return Features.of(list(map(_text, papers)), vectors)

    def texts(self, rows: Rows) -> list[str]:
        return list(map(_text, self._load(rows)))

    def cosines(self, direction: NDArray[np.float32]) -> Scores:
        if not direction.any():
            return np.full(len(self.keys), np.nan)
        vector = np.rint(direction * 127 / np.abs(direction).max()).astype(np.int8)
        return self.spread(*score_scope(self._database, self._model, self._scope, vector))

    def holding(self, phrase: str) -> Rows:
        return self.rows(match_phrases(self._database, [phrase], self._sequence))

    def count_embedded(self) -> int:
        return int(np.sum(~np.isnan(self.cosines(np.ones(self._width, np.float32)))))

    @cached_property
    def _width(self) -> int:
        reconcile(self._database)
        shards = list_shards(self._database, self._model)
        has_vectors = any(shard.size and self._scope.reaches(shard.year) for shard in shards)
        return (self._model.dimensions or 0) if has_vectors else 0

    def _rows_or_none(self, keys: Sequence[int] | NDArray[np.int32]) -> Rows:
        return self._row_of.take(np.asarray(keys, dtype=np.intp), mode="clip")

    def _load(self, rows: Rows) -> list[Paper]:
        return load_papers(self._database, self.keys[rows].tolist(), self._sequence)


def _text(paper: Paper) -> str:
    return f"{paper.title}\n{paper.abstract}"

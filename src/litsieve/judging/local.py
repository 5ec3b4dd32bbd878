"""The judge that needs no key. It learns from the pool, so its answers hold for that pool only."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from uuid import UUID

import numpy as np
from psycopg import sql

from litsieve.corpus.guests import GUEST_SEQUENCE
from litsieve.corpus.papers import Paper, load_papers
from litsieve.embedding.embed import embed_queries, vectors_for
from litsieve.embedding.guests import guest_vectors
from litsieve.embedding.models import model_in_service
from litsieve.embedding.providers import Vectors
from litsieve.judging.documents import Documents
from litsieve.judging.scoring import VERSION
from litsieve.judging.scoring.classification import classify
from litsieve.judging.scoring.collection import Scores
from litsieve.judging.scoring.screening import STEPS, screen
from litsieve.judging.task import Asked, Criterion, Recorder, Task
from litsieve.progress import progress, say
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query

_BACKGROUND = 5_000
# In a corpus that is still being embedded, this much of the background is embedded first.
_LEAST_BACKGROUND = 500
_SLOW_POOL = 5_000


class LocalJudge:
    model = VERSION

    def __init__(self, database: Database, task: Task) -> None:
        self._database, self._task = database, task
        self._embedding = model_in_service(database)
        self._among_guests = task.pool.sequence == GUEST_SEQUENCE
        self._pool = database.mapping(query("judging.distinct_texts", papers=task.pool.papers()))

    def circumstances(self) -> object:
        task = self._task
        known, rejected = (
            sorted(paper.text for paper in self._load(keys)) for keys in (task.known, task.rejected)
        )
        criteria = {name: criterion.model_dump() for name, criterion in task.criteria.items()}
        parts: list[object] = [self._embedding.name, criteria, list(self._pool.values()), known]
        # Only where they apply, so that stored answers keep their key. Guests are judged against
        # each other, and any other pool against the corpus.
        if rejected or self._among_guests:
            parts += [rejected, self._among_guests]
        return digest(*parts)

    def answer(self, questions: Sequence[Asked], record: Recorder) -> dict[str, int]:
        answers = {one: self._probabilities[one.criterion][one.paper.text] for one in questions}
        record(answers, self.model)
        return {}

    @cached_property
    def _probabilities(self) -> dict[str, dict[UUID, float]]:
        task = self._task
        pool = self._documents(list(self._pool))
        background = self._background()
        if task.kind == "classification":
            if len(pool) > _SLOW_POOL:
                say(f"The local judge is learning from {len(pool):,} papers.")
            labels = {name: criterion.include for name, criterion in sorted(task.criteria.items())}
            scores = classify(labels, pool, background, self._embed)
        else:
            scores = {
                name: self._screen(criterion, pool, background)
                for name, criterion in task.criteria.items()
            }
        # Rounded, so that the last bits of another processor's arithmetic do not show.
        return {
            name: dict(zip(self._pool.values(), np.round(values, 4).tolist(), strict=True))
            for name, values in scores.items()
        }

    def _screen(self, criterion: Criterion, pool: Documents, background: Documents) -> Scores:
        known, rejected = self._documents(self._task.known), self._documents(self._task.rejected)
        wording = criterion.include, criterion.exclude
        with progress(f"Learning from {len(pool):,} papers", STEPS, "steps") as bar:
            return screen(*wording, pool, background, known, self._embed, rejected, bar.update)

    def _background(self) -> Documents:
        statement = query("judging.sample_corpus", sequence=sql.Literal(self._task.pool.sequence))
        sample = self._database.column(statement, [_BACKGROUND])
        among = {"model": self._embedding.key, "papers": sample}
        embedded = self._database.column("vectors.embedded_among", among)
        # Only as far as the sample is embedded without a gap: the rest was embedded because it
        # is new or a candidate, and would make the background resemble the pool.
        whole = len(list(takewhile(set(embedded).__contains__, sample)))
        return self._documents(sample[: max(whole, _LEAST_BACKGROUND)])

    def _documents(self, keys: Sequence[int]) -> Documents:
        papers = self._load(keys)
        find = guest_vectors if papers and self._among_guests else vectors_for
        vectors = find(self._database, self._embedding, papers)
        return Documents([p.title for p in papers], [p.abstract for p in papers], vectors)

    def _load(self, keys: Sequence[int]) -> list[Paper]:
        return load_papers(self._database, keys, self._task.pool.sequence)

    def _embed(self, texts: Sequence[str]) -> Vectors:
        return embed_queries(self._database, self._embedding, texts)

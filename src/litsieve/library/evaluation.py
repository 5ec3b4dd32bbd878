"""Replaying a labelled file through a judge, by an ordinary screen of its papers as guests."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from litsieve.corpus.guests import GUEST_SEQUENCE, admit_guests
from litsieve.corpus.merging import text_digest
from litsieve.corpus.readers.labels import read_labelled
from litsieve.corpus.record import Record
from litsieve.embedding.embed import embed_queries
from litsieve.embedding.guests import store_guest_vectors
from litsieve.embedding.models import canonical_model_name, model_in_service
from litsieve.errors import InputError, ServiceError
from litsieve.judging.estimates import Estimate
from litsieve.judging.task import JudgeChoice
from litsieve.library.labelled_papers import distinct_papers
from litsieve.reporting.evaluation import Evaluation, Miss
from litsieve.reporting.metrics import Truth, cut_at, measure
from litsieve.reviews.operations.base import Context, MistakeError
from litsieve.reviews.operations.judged import Screen
from litsieve.reviews.sets import StoredSet, save_loose
from litsieve.reviews.validation import as_sentence, validate
from litsieve.reviews.verdicts import DOUBTFUL_FROM, SURE_FROM
from litsieve.store.database import Database
from litsieve.store.digests import digest

_THRESHOLDS = (0.05, 0.1, DOUBTFUL_FROM, 0.3, 0.5, SURE_FROM)
_FEW_INCLUDED = 20


class Replay:
    def __init__(
        self,
        database: Database,
        path: Path,
        include: str,
        exclude: str | None = None,
        threshold: float | None = None,
        label_column: str | None = None,
    ) -> None:
        """Checks everything, and asks the judge nothing yet."""
        given = {"screen": "file", "include": include, "exclude": exclude, "threshold": threshold}
        if threshold is None:
            del given["threshold"]
        try:
            self._screen = validate(Screen, given)
        except MistakeError as error:
            raise InputError(as_sentence(error)) from None
        self._database, self._path = database, path
        self._file = read_labelled(path, label_column)
        self._papers = distinct_papers(database, self._file)
        if not self._papers.labelled:
            raise InputError(
                f"No labelled paper of {path} has a title or is in the corpus. Add a column of "
                "titles and one of abstracts, or import the papers first."
            )
        judge = JudgeChoice(name=database.settings.judge).pinned(database.settings)
        self._records = [record for record, _ in self._papers.labelled]
        if judge.name == "local":
            # It learns from the whole pool, and costs nothing.
            self._records += self._papers.unlabelled
        self._pool = _save_pool(database, self._records)
        self._context = Context(database, GUEST_SEQUENCE, lambda _: self._pool, judge)

    def estimate(self) -> Estimate:
        task = self._context.task(self._screen.asks({}), self._pool)
        return self._context.job(task).estimate()

    def run(self) -> Evaluation:
        if self._context.judge.name == "local":
            self._adopt_vectors()
        screened = self._screen.make(self._context).details
        papers, threshold = self._papers, self._screen.threshold
        texts = [text_digest(record) for record, _ in papers.labelled]
        answers = self._database.mapping("guests.probabilities", [screened.screen, texts])
        judged = [
            (record, label, answers[text])
            for (record, label), text in zip(papers.labelled, texts, strict=True)
            if text in answers
        ]
        if not judged:
            raise ServiceError(
                f"The judge, {screened.judges[0]}, gave no valid answer about any paper. Check its "
                "address and model; running again asks again."
            )
        truth = np.array([label for _, label, _ in judged])
        probabilities = np.array([probability for _, _, probability in judged])
        cut = cut_at(truth, probabilities, threshold)
        missed = [Miss(one.where, one.title, p) for one, yes, p in judged if yes and p < threshold]
        return Evaluation(
            file=str(self._path),
            label_column=self._file.column,
            judge=screened.judges[0],
            papers=len(texts),
            included=sum(label for _, label in papers.labelled),
            not_judged=len(texts) - len(judged),
            unlabelled=len(papers.unlabelled),
            duplicates=papers.duplicates,
            refused=papers.refused,
            threshold=threshold,
            recall=cut.recall,
            precision=cut.precision,
            metrics=measure(truth, probabilities, (*_THRESHOLDS, threshold)),
            missed=sorted(missed, key=lambda miss: miss.probability),
            notes=[*papers.notes, *self._caveats(truth)],
            truth=truth,
            probabilities=probabilities,
        )

    def _adopt_vectors(self) -> None:
        """Those that a Parquet file brings, if they are of the model in service."""
        database, model = self._database, model_in_service(self._database)
        if canonical_model_name(self._file.embedding_model or "") == model.name:
            width = embed_queries(database, model, [self._screen.include]).shape[1]
            vectors = {
                text_digest(record): record.vector
                for record in self._records
                if record.vector and len(record.vector) == width
            }
            store_guest_vectors(database, model, list(vectors), list(vectors.values()))

    def _caveats(self, truth: Truth) -> list[str]:
        labelled, notes = self._papers.labelled, []
        included = int(truth.sum())
        if lost := len(labelled) - len(truth):
            among = sum(label for _, label in labelled) - included
            notes.append(
                f"{lost:,} of {len(labelled):,} papers got no valid answer, {among:,} of them "
                "included. The figures leave them out; running again asks about them again."
            )
        if included in (0, len(truth)):
            lacking, kind = ("excluded", 0) if included else ("included", 1)
            blanks = f" Blanks count as unlabelled; write {kind} if they mean {lacking}."
            notes.append(
                f"No judged paper is {lacking}, so precision says nothing about the judge, and AUC "
                f"and work saved are undefined.{blanks if self._papers.unlabelled else ''}"
            )
        elif included < _FEW_INCLUDED:
            notes.append(
                f"With {included} included, each paper moves recall by {1 / included:.0%}."
            )
        return notes


def _save_pool(database: Database, records: Sequence[Record]) -> StoredSet:
    keys = sorted(admit_guests(database, records))
    return save_loose(database, digest("guests", keys), {"guests": len(keys)}, GUEST_SEQUENCE, keys)

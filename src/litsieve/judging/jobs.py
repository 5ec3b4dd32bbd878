"""Having a pool judged, in batches, asking only what was never asked."""

from collections.abc import Callable
from uuid import UUID

from psycopg.types.json import Jsonb

from litsieve.corpus.papers import load_papers
from litsieve.judging.task import Asked, Judge, Task
from litsieve.progress import progress
from litsieve.store.batches import Batch, Observer, Outcome, drain, plan_batches
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query

PAPERS_PER_BATCH = 1_000


class JudgingJob:
    def __init__(self, database: Database, task: Task) -> None:
        self._database, self._task = database, task
        self._judge = _make_judge(database, task)
        self._on_judged: Callable[[int], object] | None = None
        circumstances = self._judge.circumstances()
        self.questions = {name: self._register(name, circumstances) for name in task.criteria}
        """Each criterion's key in the table of judgements."""
        self._keys = sorted(set(self.questions.values()))

    @property
    def model(self) -> str:
        return self._judge.model

    def run(self, observer: Observer | None) -> int:
        """Returns how many papers are left not judged."""
        if not self._count_unjudged():
            return 0
        database, task = self._database, self._task
        pool = database.mapping(query("judging.distinct_texts", papers=task.pool.papers()))
        papers = list(pool)
        groups = [
            papers[at : at + PAPERS_PER_BATCH] for at in range(0, len(pool), PAPERS_PER_BATCH)
        ]
        payloads = [{"task": task.model_dump(mode="json"), "papers": group} for group in groups]
        job = digest(self._keys, payloads)[:12]
        batches = plan_batches(database, job, task.kind, payloads)
        open_texts = {text for _, text in self._unanswered(list(pool.values()))}
        incomplete = [
            batch
            for batch, group in zip(batches, groups, strict=True)
            if any(pool[paper] in open_texts for paper in group)
        ]
        database.run("batches.reopen", [incomplete])
        title = "Screening" if task.kind == "screening" else "Classifying"
        with progress(title, len(open_texts)) as bar:
            self._on_judged = bar.update
            drain(database, job, self.run_batch, observer)
        return self._count_unjudged()

    def run_batch(self, batch: Batch) -> Outcome:
        database = self._database
        papers = load_papers(database, batch.payload["papers"], self._task.pool.sequence)
        texts = [paper.text for paper in papers]
        unanswered = self._unanswered(texts)
        # Two labels with one wording are one question.
        names = {question: name for name, question in self.questions.items()}
        asked = [
            Asked(paper, name)
            for paper in papers
            for question, name in names.items()
            if (question, paper.text) in unanswered
        ]
        work = self._judge.answer(asked, self._record) if asked else {}
        key_of = {paper.text: paper.key for paper in papers}
        summary = {
            "papers": len(papers),
            "questions_asked": len(asked),
            "not_judged": len({text for _, text in self._unanswered(texts)}),
            "judge": f"{self._task.judge.name} ({self.model})",
            "sample": [
                key_of[t] for t in database.column("judging.likeliest", [self._keys, texts])
            ],
        }
        return Outcome(summary | work)

    def _register(self, name: str, circumstances: object) -> int:
        task = self._task
        wording = {"kind": task.kind, **task.criteria[name].model_dump()}
        # The local judge reads a label's name too; a remote one is never shown it.
        named = name if circumstances else None
        identity = digest(task.judge.name, self.model, wording, circumstances, named)
        row = [identity, task.judge.name, self.model, Jsonb(wording)]
        return int(self._database.value("judging.register_question", row))

    def _record(self, answers: dict[Asked, float], answered_by: str) -> None:
        questions = [self.questions[asked.criterion] for asked in answers]
        texts = [asked.paper.text for asked in answers]
        self._database.run(
            "judging.record", [answered_by, questions, texts, list(answers.values())]
        )
        if self._on_judged:
            self._on_judged(len(set(texts)))

    def _unanswered(self, texts: list[UUID]) -> set[tuple[int, UUID]]:
        answered = self._database.rows("judging.answered", [self._keys, texts])
        return {(question, text) for question in self._keys for text in texts} - set(answered)

    def _count_unjudged(self) -> int:
        statement = query("judging.count_unjudged", papers=self._task.pool.papers())
        return int(self._database.value(statement, {"questions": self._keys}))


def run_batch(database: Database, batch: Batch) -> Outcome:
    """For a worker that has nothing but the batch."""
    return JudgingJob(database, Task.model_validate(batch.payload["task"])).run_batch(batch)


def _make_judge(database: Database, task: Task) -> Judge:
    # Imported on use: each judge's libraries take a while to load.
    if task.judge.name == "local":
        from litsieve.judging.local import LocalJudge

        return LocalJudge(database, task)
    from litsieve.judging.systemone import SystemOneJudge

    return SystemOneJudge(database, task)

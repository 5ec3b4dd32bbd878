"""Running a sweep against the database and the judge, and storing what it found."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from psycopg import sql

from litsieve.corpus.membership import member_keys
from litsieve.errors import InputError
from litsieve.judging.derived import derive_question
from litsieve.judging.scoring.collection import Rows, Scores
from litsieve.judging.scoring.criterion import parse_criterion
from litsieve.judging.task import Criterion, Task
from litsieve.progress import say
from litsieve.reviews.completeness import Completeness, Sampling
from litsieve.reviews.operations.base import Context, stored_or
from litsieve.reviews.operations.judged import looked_at
from litsieve.reviews.sets import StoredSet, load_set, save_loose
from litsieve.reviews.sweeping import statement
from litsieve.reviews.sweeping.course import Course, Goal
from litsieve.reviews.sweeping.papers import StoredPapers
from litsieve.reviews.sweeping.search import Mask, Search
from litsieve.reviews.verdicts import SURE_FROM, verdict
from litsieve.store.digests import digest
from litsieve.store.queries import query

if TYPE_CHECKING:
    from litsieve.reviews.operations.sweep import Sweep

LOCAL_POOL = 20_000
"""The local judge scores so many of the likeliest papers besides the screen's."""
# With more of the scope embedded since, an earlier search saw too little to go on from.
_MOST_NEWLY_EMBEDDED = 0.1
_WORTH_A_LINE = 200


def run_sweep(operation: "Sweep", context: Context, decisions: Mapping[int, bool]) -> StoredSet:
    kind = _LocalRun if context.judge.name == "local" else _RemoteRun
    run = kind(operation, context, decisions)
    return run.earlier if run.earlier and run.is_unchanged() else run.make()


class _Run(ABC):
    def __init__(self, operation: "Sweep", context: Context, decisions: Mapping[int, bool]) -> None:
        self.operation, self.context, self.decisions = operation, context, decisions
        self.database = context.database
        self.screen, self.scope = operation.parents(context)
        self.pool = looked_at(self.database, self.screen)
        self.sequence = max(self.screen.sequence, self.scope.sequence)
        self.criterion = Criterion.model_validate(self.screen.operation)
        assert self.screen.details.screen and self.screen.details.threshold is not None
        self.question = self.screen.details.screen
        self.goal = Goal(operation.ceiling, operation.recall, self.screen.details.threshold)
        self.decided = digest(sorted(decisions.items()))
        lineages = [self.pool.details.lineage, self.scope.details.lineage]
        question = [self.criterion.model_dump(), self.screen.details.judges]
        self.series = digest(operation.parameters(), lineages, question)
        wanted = {"review": context.review, "series": self.series, "sequence": self.sequence}
        self.earlier = next(map(self.load, self.database.column("sweeps.earlier", wanted)), None)
        self.before = self.earlier.details.completeness if self.earlier else None
        # A change to the channels or the decisions may come from reading a sample. It then needs
        # a new one, which that reading cannot have biased.
        self.draw = digest(operation.seed, lineages[0], len(decisions))
        if self.before and self.before.sampling:
            self.draw = self.before.sampling.draw

    @abstractmethod
    def make(self) -> StoredSet: ...

    def is_unchanged(self) -> bool:
        return bool(
            self.earlier
            and self.before
            and self.earlier.parents == [self.screen.id, self.scope.id]
            and self.before.decisions == self.decided
            and not self.before.counts.not_judged
            and (not self.before.unembedded or self.before.unembedded == self.unembedded)
        )

    @cached_property
    def papers(self) -> StoredPapers:
        return self.draw_papers()

    def draw_papers(self) -> StoredPapers:
        # The screen holds the papers that a person added, which may be in neither of the others.
        others = [self.pool.scope, self.screen.scope]
        return StoredPapers(self.database, self.scope.scope, others, self.operation.seed, self.draw)

    @cached_property
    def search(self) -> Search:
        wanted = parse_criterion(self.criterion.include).wanted
        return Search(self.papers, wanted, self.papers.embed(wanted))

    @cached_property
    def unembedded(self) -> int:
        return self.scope.count - self.papers.count_embedded()

    def start(self) -> Course:
        decided = self.papers.spread(list(self.decisions), list(self.decisions.values()))
        verdicts, screened = self.verdicts(self.pool), self.members(self.pool)
        return Course(self.goal, self.choose, self.judge, verdicts, decided, screened)

    def choose(self, verdicts: Scores, candidates: Mask, count: int) -> Rows:
        return self.search.choose(verdicts, candidates, count)

    def judge(self, rows: Rows) -> Scores:
        pool = self.store(rows)
        job = self.context.job(self.task(pool))
        if job.questions[""] != self.question:
            raise InputError("A sweep needs the judge of its screen. Screen again with this one.")
        job.run(self.context.observer)
        return self.verdicts(pool)[rows]

    def task(self, pool: StoredSet) -> Task:
        return Task(
            judge=self.context.judge,
            kind="screening",
            criteria={"": self.criterion},
            pool=pool.scope,
            known=sorted(key for key, included in self.decisions.items() if included),
            rejected=sorted(key for key, included in self.decisions.items() if not included),
        )

    def finish(
        self, course: Course, conclusion: statement.Conclusion, sampling: Sampling | None = None
    ) -> StoredSet:
        seen = course.screened | course.searched | course.sampled
        stages = {"search": course.searched, "sample": course.sampled, "all": seen}
        completeness = Completeness(
            **conclusion.fields,
            statement=" ".join(conclusion.sentences),
            counts=statement.count(course),
            judged_sets={name: self.store(np.flatnonzero(one)).id for name, one in stages.items()},
            unembedded=self.unembedded,
            sampling=sampling,
            series=self.series,
            decisions=self.decided,
        )
        if misses := self.screen.details.judge_misses:
            completeness = completeness.with_judge_misses(misses)
        failed = int(np.sum(course.failed & ~course.screened))
        notes = {
            f"{failed:,} papers got no valid answer in the sweep. They are not judged, rather "
            "than excluded; running again asks about them again.": failed,
            f"{self.unembedded:,} of {self.scope.count:,} papers were not embedded yet, so the "
            "sweep ranked them by their words alone. Run `litsieve index`.": self.unembedded
            and course.unseen.any(),
        }
        draft = self.operation.draft(
            self.context,
            self.question,
            completeness.model_dump(),
            notes=[note for note, applies in notes.items() if applies],
            screen=self.question,
            threshold=self.goal.threshold,
            unjudged=failed,
            completeness=completeness,
        )
        members = query(
            "sets.by_verdict",
            papers=self.store(np.flatnonzero(course.found)).scope.papers(),
            verdict=draft.details.verdict(),
            condition=sql.SQL("true"),
        )
        return stored_or(self.context, draft, lambda: draft.save(self.database, members))

    def store(self, rows: Rows, name: str | None = None) -> StoredSet:
        """Under a `name`, the papers that were stored first stay."""
        keys = self.papers.keys[rows].tolist()
        key = digest("sweep", name or keys, self.sequence)
        return save_loose(self.database, key, {"swept": ""}, self.sequence, keys)

    def load(self, set_id: int) -> StoredSet:
        return load_set(self.database, id=set_id)[0]

    def members(self, papers: StoredSet) -> Mask:
        return self.papers.mask(member_keys(self.database, papers.scope))

    def verdicts(self, papers: StoredSet) -> Scores:
        """Only of those papers: what other reviews asked the judge must not steer this one."""
        parts = {"papers": papers.scope.papers(), "probability": verdict(self.question)}
        found = self.database.mapping(query("sweeps.verdicts", **parts))
        return self.papers.spread(list(found), list(found.values()))


class _RemoteRun(_Run):
    _rounds = 0

    def make(self) -> StoredSet:
        sampling = self.before.sampling if self.before else None
        self.course = course = self.start()
        if self.earlier and sampling:
            sampling = self._go_on(self.earlier, sampling)
        else:
            sampling = self._begin(course.catch_up(self.goal.budget))
        return self.finish(course, statement.from_sample(course, sampling), sampling)

    def choose(self, verdicts: Scores, candidates: Mask, count: int) -> Rows:
        """A round keeps its papers, so a run that resumes with new answers stays in its budget."""
        self._rounds += 1
        rows = super().choose(verdicts, candidates, count)
        run = [self.series, self.pool.key, self.scope.key, self.earlier and self.earlier.key]
        planned = self.store(rows, digest(run, self.decided, self._rounds, count))
        kept = self.papers.rows(self.database.column(planned.scope.members()))
        return kept if candidates[kept].all() else rows

    def judge(self, rows: Rows) -> Scores:
        if len(rows) >= _WORTH_A_LINE:
            counts = statement.count(self.course)
            judged = counts.searched + counts.sampled
            say(f"Sweep: {counts.found:,} found, {judged:,} judged; now {len(rows):,} more.")
        return super().judge(rows)

    def _begin(self, spent: int) -> Sampling:
        sampling = self.course.begin(self.papers.priorities, spent)
        return sampling.model_copy(update={"draw": self.draw, "unembedded": self.unembedded})

    def _go_on(self, earlier: StoredSet, sampling: Sampling) -> Sampling:
        assert self.before
        course, papers = self.course, self.papers
        stages = {name: self.members(self.load(i)) for name, i in self.before.judged_sets.items()}
        course.sampled = stages["sample"]
        course.searched = stages["all"] & ~course.sampled & ~course.screened | stages["search"]
        carried = course.searched | course.sampled
        course.verdicts[carried] = self.verdicts(self.store(np.flatnonzero(carried)))[carried]
        arrived, changed = self._differences(self.load(earlier.parents[1]))
        if np.any((course.decided == 1) & ~self.members(earlier) & ~arrived):
            # A person found what the sweep had not, so it has something to learn and look for.
            changed[:] = True
        budget = self.goal.budget
        spent = course.catch_up(budget // 2 if budget and arrived.any() else budget)

        was_blind = sampling.unembedded - self.unembedded > _MOST_NEWLY_EMBEDDED * self.scope.count
        if not was_blind and course.can_update(sampling, arrived, papers.priorities, spent):
            return course.update(sampling, arrived, changed, papers.priorities, spent)
        course.searched, course.sampled = course.searched | course.sampled, np.zeros_like(carried)
        self.draw = digest(self.draw)
        self.papers = self.draw_papers()
        return self._begin(spent)

    def _differences(self, scope: StoredSet) -> tuple[Mask, Mask]:
        """The papers that have arrived in the scope since, and those whose text has changed."""
        scopes = {"now": self.scope.scope.papers(), "before": scope.scope.papers()}
        same = scope.id == self.scope.id
        is_new = {} if same else self.database.mapping(query("sweeps.differences", **scopes))
        arrived = self.papers.mask(key for key, new in is_new.items() if new)
        return arrived, self.papers.mask(is_new) & ~arrived


class _LocalRun(_Run):
    """The local judge's answers belong to a pool. The set gets a question of its own, which takes
    each paper's answer from the screen, else from the earlier sweep, else from a wider pool."""

    def make(self) -> StoredSet:
        course, earlier = self.start(), self.earlier
        wider = course.screened | ~np.isnan(course.decided)
        sources = [(self.question, 0.0)]
        is_current = False
        if earlier and self.before and earlier.details.screen:
            screen_then = self.load(earlier.parents[0])
            # With more to learn from, the judge looks again at what it had rejected.
            is_wiser = screen_then.details.learning != self.screen.details.learning or (
                len(wider) > 2 * self.before.counts.scope
            )
            sources.append((earlier.details.screen, self.goal.threshold * is_wiser))
            is_current = (
                not is_wiser
                and (screen_then.parents[0], earlier.parents[1]) == (self.pool.id, self.scope.id)
                and self.before.unembedded == self.unembedded
            )
        if not is_current:
            # Its doubtful guesses would lead the search astray.
            lessons = np.where(course.outcomes >= SURE_FROM, course.outcomes, np.nan)
            wider[self.search.preselect(lessons, ~wider, LOCAL_POOL)] = True
            job = self.context.job(self.task(self.store(np.flatnonzero(wider))))
            job.run(self.context.observer)
            sources.append((job.questions[""], 0.0))
        if self.before:
            wider |= self.members(self.load(self.before.judged_sets["all"]))
        self.question = derive_question(self.database, sources)
        course.verdicts = self.verdicts(self.store(np.flatnonzero(wider)))
        course.searched = ~np.isnan(course.verdicts) & ~course.screened
        return self.finish(course, statement.from_measured_recall(course))

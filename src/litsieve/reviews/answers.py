"""Getting the answers for a screen or a classification."""

from dataclasses import dataclass

from litsieve.embedding.models import model_in_service
from litsieve.judging.derived import derive_question
from litsieve.judging.jobs import count_unjudged
from litsieve.reviews.operations.base import Asks, Context
from litsieve.reviews.sets import Learning, StoredSet, load_set
from litsieve.store.digests import digest

# The local judge learns anew once its pool has grown or shrunk by this factor, or after so many
# more decisions. Fewer teach it little, and would only shuffle the borderline papers.
_RELEARN_AT_GROWTH = 1.5
_RELEARN_AT_DECISIONS = 10


@dataclass(frozen=True)
class Answers:
    questions: dict[str, int]
    judge: str
    unjudged: int
    learning: Learning | None = None


def get_answers(context: Context, asks: Asks, pool: StoredSet) -> Answers:
    """The local judge's answers shift with its pool. So that an update drops no paper for that,
    a review keeps the earlier answers, and takes new ones only for new and changed papers."""
    database, task = context.database, context.task(asks, pool)
    job = context.job(task)
    judge = f"{task.judge.name} ({job.model})"
    if task.judge.name != "local":
        return Answers(job.questions, judge, job.run(context.observer))
    lesson = task.kind, task.model_dump()["criteria"], pool.details.lineage
    is_screen = asks.kind == "screening"
    known = list(context.known) if is_screen else []
    now = Learning(
        series=digest(lesson, known, job.model, model_in_service(database).name),
        pool=pool.count,
        decisions=len(task.known) + len(task.rejected),
    )
    wanted = {"review": context.run.review, "series": now.series, "sequence": pool.sequence}
    for earlier in load_set(database, id=database.value("reviews.earlier_answers", wanted)):
        details = earlier.details
        if details.learning and _still_serves(details.learning, now):
            kept = {"": details.screen or 0} if is_screen else details.labels
            kept = {name: kept[name] for name in asks.criteria}
            if count_unjudged(database, pool.scope, list(kept.values())):
                job.run(context.observer)
                kept = {
                    name: derive_question(database, [(old, 0), (job.questions[name], 0)])
                    for name, old in kept.items()
                }
            return Answers(kept, judge, 0, details.learning)
    return Answers(job.questions, judge, job.run(context.observer), now)


def _still_serves(then: Learning, now: Learning) -> bool:
    return (
        then.pool / _RELEARN_AT_GROWTH <= now.pool <= then.pool * _RELEARN_AT_GROWTH
        and abs(now.decisions - then.decisions) < _RELEARN_AT_DECISIONS
    )

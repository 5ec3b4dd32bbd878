"""Getting the answers for a screen or a classification."""

from dataclasses import dataclass

from litsieve.embedding.models import model_in_service
from litsieve.judging.derived import derive_question
from litsieve.judging.jobs import count_unjudged
from litsieve.reviews.operations.base import Asks, Context
from litsieve.reviews.sets import Learning, StoredSet, load_set
from litsieve.store.digests import digest

# The local judge learns anew once its pool has grown or shrunk by this factor.
_RELEARN_AT = 1.5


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
    lesson = task.model_dump(exclude={"pool"}), pool.details.lineage
    series = digest(lesson, job.model, model_in_service(database).name)
    wanted = {"review": context.run.review, "series": series, "sequence": pool.sequence}
    for earlier in load_set(database, id=database.value("reviews.earlier_answers", wanted)):
        details, learning = earlier.details, earlier.details.learning
        if learning and learning.pool / _RELEARN_AT <= pool.count <= learning.pool * _RELEARN_AT:
            is_screen = asks.kind == "screening" and details.screen
            kept = {"": details.screen or 0} if is_screen else details.labels
            kept = {name: kept[name] for name in asks.criteria}
            if count_unjudged(database, pool.scope, list(kept.values())):
                job.run(context.observer)
                kept = {
                    name: derive_question(database, [(old, 0), (job.questions[name], 0)])
                    for name, old in kept.items()
                }
            return Answers(kept, judge, 0, learning)
    unjudged = job.run(context.observer)
    return Answers(job.questions, judge, unjudged, Learning(series=series, pool=pool.count))

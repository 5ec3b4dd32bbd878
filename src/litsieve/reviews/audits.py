"""A person's check of a random sample of what the judge rejected."""

from collections.abc import Mapping
from itertools import takewhile

from litsieve.reviews.completeness import JudgeMisses
from litsieve.reviews.sets import StoredSet
from litsieve.reviews.verdicts import verdict
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query

LARGEST_SAMPLE = 10_000


def screening_digest(parameters: Mapping[str, object], judge: str) -> str:
    """A sample speaks only of one criterion, threshold and judge."""
    return digest([parameters[name] for name in ("include", "exclude", "threshold")], judge)


def draw_sample(
    database: Database, subject: int, screening: str, judged: StoredSet, pool: StoredSet
) -> list[int]:
    """The rejected papers in random order. Once drawn, the order stays."""
    assert judged.details.screen
    parts = {"papers": pool.scope.papers(), "probability": verdict(judged.details.screen)}
    values = {"subject": subject, "screening": screening, "most": LARGEST_SAMPLE}
    database.run(
        query("decisions.draw_audit", **parts), values | {"threshold": judged.details.threshold}
    )
    return next(
        (papers for _, papers in database.rows("decisions.audit", [subject, screening])), []
    )


def judge_misses(
    database: Database, subject: int, screening: str, decisions: Mapping[int, bool]
) -> JudgeMisses | None:
    """From the top of the sample down to its first undecided paper: skipping would bias it."""
    for rejected, papers in database.rows("decisions.audit", [subject, screening]):
        if checked := list(takewhile(decisions.__contains__, papers)):
            return JudgeMisses.of(rejected, len(checked), sum(map(decisions.__getitem__, checked)))
    return None

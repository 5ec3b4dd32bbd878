"""A question of the local judge that takes its answers from several others."""

from collections.abc import Sequence

from litsieve.store.database import Database
from litsieve.store.digests import digest


def derive_question(database: Database, sources: Sequence[tuple[int, float]]) -> int:
    """Each text gets the answer of the first source that gives it at least that source's floor."""
    with database.transaction():
        question = database.value(
            "judging.derive_question", [digest("derived", sources), sources[0][0]]
        )
        for source, least in sources:
            database.run("judging.copy_answers", {"from": source, "to": question, "least": least})
    return int(question)

"""Reviews and their versions. A version fixes the file, the judge and the corpus's state."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from litsieve.corpus.coverage import gaps
from litsieve.corpus.papers import require_papers
from litsieve.embedding.inventory import list_shards, reconcile
from litsieve.embedding.models import model_in_service
from litsieve.errors import InputError, suggest
from litsieve.judging.task import JudgeChoice
from litsieve.reviews.outside_papers import fetch_named_papers, read_named_files
from litsieve.reviews.review_file import Review, parse_review
from litsieve.reviews.sets import StoredSet, load_set
from litsieve.settings import JudgeName
from litsieve.store.database import Database
from litsieve.store.digests import digest


@dataclass(frozen=True)
class Version:
    id: int
    review: str
    number: int
    source: str
    folder: str | None
    files: dict[str, Any]
    sequence: int
    judge: JudgeName
    judge_model: str | None
    fingerprint: str
    started_at: datetime
    finished_at: datetime | None

    @cached_property
    def definition(self) -> Review:
        return parse_review(self.source, self.review, Path(self.folder) if self.folder else None)

    @property
    def judge_choice(self) -> JudgeChoice:
        return JudgeChoice(name=self.judge, model=self.judge_model)

    def sets(self, database: Database) -> dict[str, StoredSet]:
        """Those made so far."""
        made = database.mapping("reviews.sets", [self.id])
        return {name: load_set(database, id=set_id)[0] for name, set_id in made.items()}


def begin_version(database: Database, review: Review, recut: bool = False) -> Version:
    """The version to work on: an interrupted one, a new one, or one already finished."""
    files = {path: one.model_dump() for path, one in read_named_files(database, review).items()}
    require_papers(database)
    with database.lock(f"review:{review.name}"):
        if recut:
            database.run("reviews.forget_cuts", {"review": review.name})
        judge = _choose_judge(database, review)
        latest = _latest(database, review.name, finished=False)
        if latest and latest.fingerprint == _fingerprint(database, review, judge, files)[0]:
            unjudged = any(one.details.unjudged for one in latest.sets(database).values())
            if not unjudged:
                return latest
        fetch_named_papers(database, review)
        fingerprint, sequence = _fingerprint(database, review, judge, files)
        columns = {
            "review": review.name,
            "source": review.source,
            "folder": review.folder and str(review.folder),
            "files": Jsonb(files),
            "sequence": sequence,
            "judge": judge.name,
            "judge_model": judge.model,
            "fingerprint": fingerprint,
        }
        with database.transaction():
            database.run("reviews.save", [review.name, judge.name, judge.model])
            return database.objects(Version, "reviews.add_version", columns)[0]


def load_version(database: Database, version_id: int) -> Version:
    for version in database.objects(Version, "reviews.version", [version_id]):
        return version
    raise InputError("The review was deleted while it ran. Run its file again.")


def latest_version(database: Database, name: str, finished: bool = False) -> Version:
    """With `finished`, the latest finished one, unless no version ever finished."""
    found = _latest(database, name, finished) or _latest(database, name, finished=False)
    if not found:
        hint = suggest(name, review_names(database)) or "Make one with `litsieve review run FILE`."
        raise InputError(f"There is no review '{name}'. {hint}")
    return found


def review_names(database: Database) -> list[str]:
    return database.column("reviews.names")


def delete_review(database: Database, name: str) -> None:
    """Its judgements stay, so that nothing is paid for twice."""
    database.run("reviews.delete", [latest_version(database, name).review])


def _latest(database: Database, name: str, finished: bool) -> Version | None:
    wanted = {"review": name, "finished": finished}
    return next(iter(database.objects(Version, "reviews.latest_version", wanted)), None)


def _choose_judge(database: Database, review: Review) -> JudgeChoice:
    """A review keeps its judge and model until its file says otherwise."""
    for name, model in database.rows("reviews.judge", [review.name]):
        if not review.judge or (review.judge.name == name and not review.judge.model):
            return JudgeChoice(name=name, model=model)
    return (review.judge or JudgeChoice(name=database.settings.judge)).pinned(database.settings)


def _fingerprint(
    database: Database, review: Review, judge: JudgeChoice, files: dict[str, Any]
) -> tuple[str, int]:
    sequence = require_papers(database).sequence
    reconcile(database)
    model = model_in_service(database)
    vectors = [model.name, *(shard.version for shard in list_shards(database, model))]
    state = [sequence, vectors, gaps(database)]
    return digest(review.source, files, judge.model_dump(), state), sequence

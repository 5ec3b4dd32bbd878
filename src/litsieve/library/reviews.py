"""Running, listing, showing and deleting reviews."""

from pathlib import Path

from litsieve.judging.estimates import announcement
from litsieve.progress import say
from litsieve.reporting.summary import ReviewSummary, summarise
from litsieve.reviews.forecast import Forecast
from litsieve.reviews.review_file import Review, read_review
from litsieve.reviews.running import Stage, finish_version, forecast_version, run_through
from litsieve.reviews.versions import (
    Version,
    begin_version,
    delete_review,
    latest_version,
    load_version,
    review_names,
    trial_version,
)
from litsieve.store.batches import Batch, Observer, Outcome, rerun_batch
from litsieve.store.database import Database


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def run(self, review: Review | Path | str, recut: bool = False) -> ReviewSummary:
        """Runs a file, or a stored review by name, here. Only what changed is computed."""
        version = self.begin(review, recut)
        self.advance(version.id, Stage.RECALL)
        self.announce(version.id)
        self.advance(version.id, max(Stage))
        return self.finish(version.id)

    def estimate(self, review: Review | Path | str, recut: bool = False) -> Forecast:
        """What `run` would ask the judge. It asks nothing, and leaves the review as it is."""
        with trial_version(self._database, self._definition(review), recut) as version:
            return forecast_version(self._database, version)

    def names(self) -> list[str]:
        return review_names(self._database)

    def show(self, name: str) -> ReviewSummary:
        return summarise(self._database, latest_version(self._database, name))

    def source(self, name: str) -> str:
        """The YAML of the latest version."""
        return latest_version(self._database, name).source

    def delete(self, name: str) -> None:
        delete_review(self._database, name)

    # The steps of `run`, for a pipeline to take one by one.

    def begin(self, review: Review | Path | str, recut: bool = False) -> Version:
        return begin_version(self._database, self._definition(review), recut)

    def announce(self, version_id: int, observer: Observer | None = None) -> Forecast | None:
        """Says what a remote judge is about to be asked, if anything."""
        version = self.version(version_id)
        if version.judge == "local":
            return None
        forecast = forecast_version(self._database, version, observer)
        if forecast.total.papers:
            say(announcement(forecast.total, forecast.room))
        return forecast

    def version(self, version_id: int) -> Version:
        return load_version(self._database, version_id)

    def advance(self, version_id: int, through: Stage, observer: Observer | None = None) -> None:
        run_through(self._database, self.version(version_id), through, observer)

    def finish(self, version_id: int) -> ReviewSummary:
        finish_version(self._database, self.version(version_id))
        return self.summary(version_id)

    def summary(self, version_id: int) -> ReviewSummary:
        return summarise(self._database, self.version(version_id))

    def retry_batch(self, key: str) -> Batch:
        """Runs one batch by itself. A judge is asked only what it has not answered."""
        from litsieve.judging import jobs
        from litsieve.recall import exact

        def work(batch: Batch) -> Outcome:
            if batch.kind == "exact_recall":
                return exact.run_batch(self._database, batch)
            return jobs.run_batch(self._database, batch)

        return rerun_batch(self._database, key, work)

    def _definition(self, review: Review | Path | str) -> Review:
        if isinstance(review, str) and not looks_like_file(review):
            return latest_version(self._database, review).definition
        return review if isinstance(review, Review) else read_review(Path(review))


def looks_like_file(text: str) -> bool:
    return Path(text).is_file() or "/" in text or text.lower().endswith((".yaml", ".yml"))

"""The code location."""

import dagster as dg

from litsieve.pipelines import corpus, jobs, review
from litsieve.pipelines.batches import BATCH_ASSETS
from litsieve.pipelines.resources import library_resource

definitions = dg.Definitions(
    assets=[*dg.load_assets_from_modules([corpus, review]), *BATCH_ASSETS],
    jobs=[jobs.harvest_job, jobs.index_job, jobs.backfill_job, jobs.review_job],
    schedules=[jobs.daily_harvest],
    sensors=[jobs.index_after_harvest, jobs.update_watched_reviews, jobs.end_orphaned_runs],
    resources={"library": library_resource},
    # A process per step would cost seconds each. Steps spread their own work over the cores.
    executor=dg.in_process_executor,
)

"""The library, as every asset receives it, and the end of runs whose process died."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

import litsieve
from litsieve.library.library import Library

LibraryParam = dg.ResourceParam[Library]

# Dagster's default launcher never notices that a run's process was killed. So a run holds a
# database lock, which ends with its process, and bears this tag from then on.
_HELD = {"litsieve/holds_lock": "true"}


@dg.resource(description="The home of LITSIEVE_HOME. Keys stay out of the run's config.")
def library_resource(context: dg.InitResourceContext) -> Iterator[Library]:
    with litsieve.open() as library, held_run(library, context):
        yield library


@contextmanager
def held_run(library: Library, context: dg.InitResourceContext) -> Iterator[None]:
    if not (context.run and context.instance):
        yield
        return
    with library.database.try_lock(f"run:{context.run.run_id}"):
        context.instance.add_run_tags(context.run.run_id, _HELD)
        yield


def fail_orphaned_runs(library: Library, instance: dg.DagsterInstance) -> None:
    unfinished = [dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
    for run in instance.get_runs(dg.RunsFilter(statuses=unfinished, tags=_HELD)):
        with library.database.try_lock(f"run:{run.run_id}") as orphaned:
            if orphaned:
                instance.report_run_failed(run, "Its process ended. Run it again to resume.")

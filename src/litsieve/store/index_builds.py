"""Long CREATE INDEX statements: side by side, with progress, and ended by Ctrl-C."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from psycopg import sql

from litsieve.progress import progress
from litsieve.store.database import Connection, Database

_MOST_AT_ONCE = 4


@dataclass(frozen=True)
class IndexBuild:
    statement: sql.Composed
    rows: int
    memory_mb: int


def build_indexes(
    database: Database, title: str, builds: Sequence[IndexBuild], parallel: bool
) -> None:
    """With `parallel` each build gets all cores; without, several builds run at once."""
    cores = os.cpu_count() or 1
    running: dict[int, Connection] = {}
    finished: list[int] = []

    def build(index: IndexBuild) -> None:
        with database.transaction() as connection:
            database.run(
                "store.configure_index_build",
                {"memory": f"{index.memory_mb}MB", "workers": cores - 1 if parallel else 0},
            )
            running[connection.info.backend_pid] = connection
            try:
                database.run(index.statement)
            finally:
                del running[connection.info.backend_pid]
        finished.append(index.rows)

    def rows_done() -> int:
        return sum(finished) + int(database.value("store.rows_indexed", [list(running)]))

    at_once = 1 if parallel else min(cores, _MOST_AT_ONCE)
    with (
        progress(title, sum(index.rows for index in builds)) as bar,
        ThreadPoolExecutor(at_once) as pool,
    ):
        futures = [pool.submit(build, index) for index in sorted(builds, key=lambda b: -b.rows)]
        try:
            while wait(futures, timeout=0.5).not_done:
                bar.update(max(0, rows_done() - bar.n))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for connection in running.copy().values():
                connection.cancel_safe()
            raise
        for future in futures:
            future.result()
        bar.update(max(0, sum(finished) - bar.n))

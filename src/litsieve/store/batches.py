"""Long jobs as leased, retryable batches whose results are stored as they end."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from psycopg.types.json import Jsonb

from litsieve.errors import InputError
from litsieve.store.database import Database

BatchKind = Literal["exact_recall", "screening", "classification"]
_KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Batch:
    key: str
    kind: BatchKind
    payload: dict[str, Any]
    """All that a worker needs to run it."""
    done: bool
    attempts: int
    summary: dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    summary: dict[str, Any]
    result: bytes | None = None
    split: Sequence[dict[str, Any]] = ()
    """If it ran out of time: the payload of what it did do, then those of batches for the rest."""


Work = Callable[[Batch], Outcome]
Observer = Callable[[Batch], None]
"""Told of each batch before the job begins and when it is done, in the draining thread."""


def plan_batches(
    database: Database, job: str, kind: BatchKind, payloads: Sequence[dict[str, Any]]
) -> list[str]:
    """The batches' keys. Planning a job again keeps what it has finished."""
    keys = [f"{job}-{position:04}" for position in range(1, len(payloads) + 1)]
    planned = {"job": job, "kind": kind, "keys": keys, "payloads": list(map(Jsonb, payloads))}
    database.run("batches.plan", planned)
    return keys


def drain(
    database: Database, job: str, work: Work, observer: Observer | None, workers: int = 1
) -> None:
    """Returns when every batch of the job is done, by this process or by another."""

    def attempt(key: str) -> bool:
        with database.try_lock(f"batch:{key}") as leased:
            if leased:
                _run(database, key, work, again=False)
            return leased

    def announce() -> None:
        if observer:
            for batch in database.objects(Batch, "batches.unannounced", [job]):
                observer(batch)
                database.run("batches.mark_announced", [batch.key])

    pool = ThreadPoolExecutor(workers)
    # A lone worker is the caller's own thread, where Ctrl-C reaches it.
    each = map if workers == 1 else pool.map
    try:
        if observer:
            for batch in database.objects(Batch, "batches.unfinished", [job]):
                observer(batch)
        announce()
        while keys := database.column("batches.unfinished", [job]):
            idle = True
            for leased in each(attempt, keys):
                idle &= not leased
                announce()
            if idle:
                time.sleep(0.2)
    finally:
        pool.shutdown(cancel_futures=True)


def find_batch(database: Database, key: str) -> Batch:
    for batch in database.objects(Batch, "batches.by_key", [key]):
        return batch
    raise InputError(f"The batch {key} is no longer kept. Run its review again.")


def rerun_batch(database: Database, key: str, work: Work) -> Batch:
    with database.lock(f"batch:{key}"):
        _run(database, key, work, again=True)
        database.run("batches.mark_announced", [key])
    return find_batch(database, key)


def prune_batches(database: Database) -> list[tuple[BatchKind, str]]:
    """Forgets long-untouched jobs, and returns their batches. Judgements are not affected."""
    return [(kind, key) for kind, key in database.rows("batches.prune", [_KEPT_FOR])]


def _run(database: Database, key: str, work: Work, again: bool) -> None:
    with database.unflushed():
        begun = database.objects(Batch, "batches.begin", {"key": key, "again": again})
    for batch in begun:
        started = time.monotonic()
        outcome = work(batch)
        summary = outcome.summary | {"seconds": round(time.monotonic() - started, 3)}
        ended = {"key": key, "result": outcome.result, "summary": Jsonb(summary)}
        with database.unflushed():
            if outcome.split:
                done, *rest = map(Jsonb, outcome.split)
                database.run("batches.split", {"key": key, "done": done, "rest": rest})
            database.run("batches.finish", ended)

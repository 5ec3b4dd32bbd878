import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from litsieve.store.batches import Outcome, drain, plan_batches, rerun_batch
from litsieve.store.pacing import reserve_turn, retry_hint


def test_workers_that_drain_together_run_each_batch_once(library):
    database, ran = library.database, Counter()
    keys = plan_batches(database, "job", "screening", [{"n": n} for n in range(20)])

    def work(batch):
        time.sleep(0.005)
        ran[batch.key] += 1
        return Outcome({})

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: drain(database, "job", work, None, workers=2), range(3)))
    assert ran == Counter(keys)


def test_a_failed_job_resumes_and_announces_each_batch_once(library):
    database, ran, announced = library.database, [], []
    keys = plan_batches(database, "job", "screening", [{"n": n} for n in range(4)])

    def work(batch):
        ran.append(batch.payload["n"])
        if batch.payload["n"] == 2 and batch.attempts == 1:
            raise RuntimeError
        return Outcome({})

    with pytest.raises(RuntimeError):
        drain(database, "job", work, announced.append)
    drain(database, "job", work, announced.append)
    assert ran == [0, 1, 2, 2, 3]
    assert [batch.key for batch in announced if batch.done] == keys
    assert [batch.key for batch in announced if not batch.done] == keys + keys[2:]
    assert rerun_batch(database, keys[0], work).attempts == 2


def test_a_turn_waits_for_the_tighter_of_its_limits(library):
    waits = [reserve_turn(library.database, {"a": 10, "b": 100}) for _ in range(3)]
    assert waits == pytest.approx([0, 100, 200], abs=5)


def test_retry_hints():
    assert retry_hint({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert retry_hint({"retry-after": "9"}) == 9
    assert retry_hint({"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}) > 10**6
    assert retry_hint({"retry-after": "soon"}) == retry_hint({}) == 0

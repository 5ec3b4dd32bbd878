"""The limiter is checked by the turns that it books, which no busy machine can disturb."""

import os
import signal
import threading
import time
from contextlib import ExitStack
from itertools import pairwise

import psycopg
import pytest
from psycopg import sql
from psycopg.types.json import Jsonb

import litsieve
from fakes.pool import CRITERION, counts
from fakes.quota import Buckets, SlidingWindow
from litsieve.store.database import Database


@pytest.fixture
def worker(library):
    """Makes workers, each with a connection of its own, whose calls are exchanged by hand."""

    def make(name, user="ada", account="one", **terms):
        database = Database(library.settings)
        stack.callback(database.close)
        stack.enter_context(database.lock(f"judging:{name}"))
        fixed = {"worker": name, "account": account, "run": name, "review": None, "user": user}
        fixed |= {"run_cap": 5, "user_cap": 5, "request_quota": 1e9, "token_quota": 1e9}
        fixed |= {"sliding": False, "horizon": 1e4, "due": True, "answers": Jsonb([])} | terms

        def exchange(guesses=(), endings=(), **now):
            offers = Jsonb([{"guess": guess, "most": 0} for guess in guesses])
            calls = {"offers": offers, "endings": Jsonb(list(endings))}
            return database.value("ledger.exchange", fixed | calls | now)["grants"]

        return exchange

    with ExitStack() as stack:
        yield make


def ending(grant, state="billed", **fields):
    return {"id": grant["id"], "state": state, "late": 0, "output_tokens": 0, **fields}


def gaps(grants):
    return [later["turn"] - earlier["turn"] for earlier, later in pairwise(grants)]


@pytest.mark.parametrize("kind", [Buckets, SlidingWindow])
@pytest.mark.parametrize("quota", [(20, 1e9), (1e9, 250_000), (60, 250_000)])
def test_workers_together_fill_the_quota_and_never_exceed_it(worker, kind, quota):
    terms = {"request_quota": quota[0], "token_quota": quota[1], "sliding": kind is SlidingWindow}
    workers = [worker(name, **terms) for name in "ab"]
    sizes = [3_000 + n * 7_919 % 2_000 for n in range(400)]
    grants = workers[0](sizes[:200]) + workers[1](sizes[200:])
    server = kind(*quota)
    assert all(server.admits(one["turn"], size) for one, size in zip(grants, sizes, strict=True))
    # Within each worker's turns, since the second may have come late.
    seconds = sum(gaps(grants[:200])) + sum(gaps(grants[200:]))
    share = max(398 / quota[0], sum(sizes) * 398 / 400 / quota[1]) / seconds
    # A sliding window gives up some of the quota for its margins.
    assert share > ((0.96 if quota[1] < 1e9 else 0.98) if terms["sliding"] else 0.99)


def test_each_account_has_its_own_quota_and_turns_are_not_hoarded(worker):
    slow = {"request_quota": 0.01, "horizon": 0.2}
    first = worker("a", **slow)
    [turn] = first([1] * 5)
    assert first([1], due=False) == []
    [same], [other] = worker("b", **slow)([1] * 5), worker("c", account="two", **slow)([1] * 5)
    assert other["turn"] < same["turn"] == pytest.approx(turn["turn"] + 100, abs=1)


def test_the_user_with_the_fewest_in_flight_goes_first(worker):
    large, small = worker("a", request_quota=0.01), worker("b", user="bo", request_quota=0.01)
    flying = large([1] * 6)
    assert len(small([1] * 20, horizon=0)) == 1
    assert large([1] * 20) == []
    assert len(small([1] * 3)) == 3 and len(small([1] * 20)) == 3
    assert len(large([1] * 20, [ending(one) for one in flying[:2]])) == 4


def test_token_estimates_learn_from_usage(worker):
    exchange = worker("a", token_quota=10)
    [first] = exchange([1_000])
    later = exchange([1_000] * 2, [ending(first, input_tokens=3_000, guess=1_000)])
    assert gaps([first, *later]) == pytest.approx([300, 300], rel=0.01)


def test_a_429_holds_everyone_back_and_slows_them_for_a_while(worker, library):
    one, other = (worker(name, request_quota=0.01) for name in "ab")
    refused = one([1] * 2)
    one(endings=[ending(grant, "unbilled", hold=1_000) for grant in refused])

    def change(assignment):
        library.database.run(sql.SQL(f"UPDATE judge_accounts SET {assignment}").format())

    change("slowed_at = slowed_at + 600")
    slowed = other([1] * 2)
    assert slowed[0]["turn"] > refused[0]["turn"] + 1_000
    assert gaps(slowed) == pytest.approx([125], rel=0.01)
    change("slowed_at = slowed_at - 1200")
    assert gaps(other([1] * 2)) == pytest.approx([100], rel=0.01)


def test_a_job_keeps_to_its_turns_with_few_statements(pool, judge, monkeypatch):
    papers, statements, execute = pool(judge_requests_per_second=60), [], psycopg.Cursor.execute

    def counted(cursor, statement, *arguments, **options):
        statements.append(str(statement))
        return execute(cursor, statement, *arguments, **options)

    monkeypatch.setattr(psycopg.Cursor, "execute", counted)
    started = time.monotonic()
    papers.classify({"a": "On nets"})
    assert all(at - started >= n / 60 for n, at in enumerate(sorted(judge.times)))
    assert 0 < sum("exchange_calls" in statement for statement in statements) <= 2 * 30


def test_a_job_finishes_under_a_quota_that_is_lower_than_it_was_told(pool, judge):
    judge.quota = SlidingWindow(10, 1e9)
    assert counts(pool(judge_papers_per_request=2).screen(CRITERION)) == [20, 10, 10, 0]
    assert judge.throttled and set(judge.asked.values()) == {1}


def test_requests_flow_across_batches(pool, judge):
    """Three requests, of two batches, must meet."""
    meeting = threading.Barrier(3)
    judge.script = [lambda reply: (meeting.wait(30), reply)[1]] * 3
    assert len(pool().screen(CRITERION)) == 20 and not meeting.broken


def test_ctrl_c_does_not_wait_for_a_silent_server(pool, judge, library):
    released = threading.Event()

    def interrupt(reply):
        os.kill(os.getpid(), signal.SIGINT)
        released.wait(60)
        return reply

    judge.script = [interrupt]
    with pytest.raises(KeyboardInterrupt):
        pool(judge_concurrency=1).screen(CRITERION)
    released.set()
    states = library.database.column(sql.SQL("SELECT state FROM ledger").format())
    assert states == ["unknown"]
    assert len(pool().screen(CRITERION)) == 20


def test_a_lost_database_stops_the_job_with_one_error(pool, judge, library):
    def disconnect(reply):
        others = "FROM pg_stat_activity WHERE datname = current_database() AND query ~ 'exchange_c'"
        ending = f"SELECT pg_terminate_backend(pid) {others} AND pid <> pg_backend_pid()"
        library.database.run(sql.SQL(ending).format())
        return reply

    judge.script = [disconnect]
    with pytest.raises(litsieve.ServiceError, match="database failed"):
        pool(judge_concurrency=1).screen(CRITERION)
    assert len(judge.requests) == 1

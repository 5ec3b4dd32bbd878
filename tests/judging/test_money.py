import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from psycopg import sql

import litsieve
from fakes.pool import CRITERION, PAPERS
from fakes.server import DROP
from fakes.systemone import KEY, failure
from litsieve.errors import PausedError
from litsieve.judging import jobs
from litsieve.judging.endpoints import JEV_PRICE
from litsieve.launch.runs import open_instance
from support import paper, random_vectors, run, run_json, start, wait_for

REVIEW = """
name: r
judge: systemone
sets:
  kept: {screen: corpus, include: Studies sieves}
  themes: {classify: kept, labels: {nets: On nets}}
"""


def bill(judge):
    return judge.billed_tokens * JEV_PRICE / 1e6


def test_the_ledger_agrees_with_the_server_by_review_user_and_day(
    pool, library, judge, review_file, capsys
):
    with litsieve.open(user="ada") as adas:
        adas.reviews.run(review_file(REVIEW))
        adas.reviews.delete("r")
    first = bill(judge)
    assert capsys.readouterr().err.count("To judge: up to 60 papers") == 1
    pool(user="bo").screen("On knots")
    assert "To judge: 30 papers" in capsys.readouterr().err
    report, today = library.costs.report(), datetime.now(UTC).date()
    shares = pytest.approx([first, bill(judge) - first])
    assert [one.name for one in report.reviews + report.users] == ["r", None, "ada", "bo"]
    assert [one.cost for one in report.reviews] == shares == [one.cost for one in report.users]
    assert [(one.name, one.input_tokens) for one in report.days] == [
        (str(today), judge.billed_tokens)
    ]
    assert report.total.cost == report.total.cost_at_most == pytest.approx(bill(judge))
    assert library.costs.report(review="r").total.cost == pytest.approx(first)
    assert library.costs.report(since=today + timedelta(1)).total.requests == 0
    accounts = library.database.column(sql.SQL("SELECT a::text FROM judge_accounts a").format())
    assert len(accounts) == 1 and KEY not in accounts[0]


def test_a_lost_reply_is_possibly_billed_and_a_refusal_is_not(pool, library, judge):
    late = lambda reply: time.sleep(1.5) or reply  # noqa: E731
    judge.script = [lambda _: DROP, failure(429), failure(529), None, None, late]
    pool(judge_timeout=1, judge_concurrency=1).screen(CRITERION)
    total = library.costs.report().total
    assert total.possibly_billed == 2 and total.cost < bill(judge) <= total.cost_at_most


def test_a_cap_spans_a_runs_steps_and_resumes_and_is_nearly_used(pool, judge, review_file):
    cap = 0.0004
    for _ in range(2):
        with litsieve.open(run_cap=cap) as capped, pytest.raises(PausedError, match="--cap"):
            capped.reviews.run(review_file(REVIEW))
        assert 0.85 * cap < bill(judge) <= cap
    with litsieve.open(run_cap=1) as library:
        assert library.reviews.run("r").sets["themes"].labels == {"nets": 10}
    assert set(judge.asked.values()) == {1}


def test_a_users_cap_holds_for_many_workers_and_the_worst_tokenizer(pool, judge):
    judge.bytes_per_token, judge.latency, cap = 1, 0.05, 0.001
    pools = [pool(user_cap=cap, user="ada") for _ in range(4)]

    def classify(number):
        with pytest.raises(PausedError, match="ada's cap"):
            pools[number].classify({"a": f"Numbered {number}"})

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(classify, range(4)))
    assert 0.9 * cap < bill(judge) <= cap
    assert len(pool(user_cap=cap, user="bo").screen(CRITERION)) == 20


def test_the_estimate_is_exact_where_it_can_be_and_a_bound_elsewhere(
    pool, library, judge, review_file, monkeypatch
):
    monkeypatch.setattr(jobs, "PAPERS_PER_BATCH", 30)
    pool().filter(keywords=["knots"]).screen(CRITERION)
    before, file = judge.billed_tokens, review_file(REVIEW)
    first = library.reviews.estimate(file)
    assert (judge.billed_tokens, library.reviews.names()) == (before, [])
    assert [(one.papers, one.upper_bound) for one in first.steps.values()] == [
        (20, False),
        (30, True),
    ]
    pool().screen(CRITERION)
    assert first.steps["kept"].tokens == pytest.approx(judge.billed_tokens - before, rel=0.01)
    before, second = bill(judge), library.reviews.estimate(file)
    assert (second.sets, second.total.upper_bound) == ({"kept": 20, "themes": None}, False)
    library.reviews.run(file)
    assert second.total.cost == pytest.approx(bill(judge) - before, rel=0.01)
    assert library.reviews.estimate("r").total.papers == 0


def test_a_dry_run_reads_the_reviews_cuts_and_changes_nothing(library, load, review_file):
    vectors = random_vectors(200)
    load(PAPERS, vectors[:30])
    file = review_file("name: r\nsets: {near: {semantic: sieves, k: 10}}")
    assert library.reviews.estimate(file).sets == {"near": 10}
    shown = library.reviews.run(file)
    load([paper(n) for n in range(30, 200)], vectors[30:])
    assert library.reviews.estimate(file, recut=True).sets == {"near": 10}
    grown = library.reviews.estimate(file).sets["near"]
    assert library.reviews.show("r") == shown
    assert library.reviews.run(file).sets["near"].count == grown > 10


def test_a_sweep_is_in_the_estimate_and_its_rounds_share_the_cap(library, load, judge, review_file):
    load(
        [paper(n, f"{'Nets' if n % 9 else 'Sieves'} {n}") for n in range(300)], random_vectors(300)
    )
    sets = """
  near: {semantic: sieves, k: 50}
  kept: {screen: near, include: On sieves}
  more: {sweep: kept, budget: 200}
  themes: {classify: more, labels: {a: On nets}}"""
    file = review_file(f"name: r\njudge: systemone\nsets:{sets}")
    steps = library.reviews.estimate(file).steps
    assert [one.papers for one in steps.values()] == [50, 200, 250] and steps["more"].upper_bound
    with litsieve.open(run_cap=0.0007) as capped, pytest.raises(PausedError):
        capped.reviews.run(file)
    assert len(judge.asked) > 50 and bill(judge) <= 0.0007


def test_the_command_pauses_at_its_cap(pool, library, judge, review_file):
    file = review_file(REVIEW)
    assert run_json("review", "run", file, "--dry-run")["total"]["papers"] == 60
    assert judge.requests == []
    said = run("review", "run", file, "--cap", 0.0004, expect=1).stderr
    assert said.index("where the run would pause") < said.index("Paused at the cap of $0.0004")
    with open_instance(library) as instance:
        assert [one.is_finished for one in instance.get_runs()] == [True]
    assert run_json("costs")["reviews"][0]["cost"] == pytest.approx(bill(judge))


def test_a_killed_runs_reservations_are_possibly_billed(pool, library, judge, review_file):
    judge.script = [None] + [lambda reply: time.sleep(60) or reply] * 2
    command = start("review", "run", review_file(REVIEW))
    wait_for(lambda: len(judge.requests) == 3 and library.costs.report().total.requests)
    command.kill()
    command.communicate()
    assert library.reviews.run("r").sets["kept"].count == 20
    total = library.costs.report().total
    assert total.possibly_billed == 2 and total.cost < bill(judge) <= total.cost_at_most
    assert sorted(judge.asked.values()).count(2) == 20

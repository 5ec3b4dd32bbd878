"""Screening real papers against a loopback server: quota, speed, SQL, fairness and kills.

python benchmarks/judging.py DATA_FOLDER [PART...] [--scale 0.1] [--home HOME]

Every job is a process of its own that calls `screen`, under default settings but for the quota.
"""

import argparse
import json
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen
from uuid import uuid4

import psycopg
from judge_server import probability
from psycopg import sql

import litsieve
from litsieve.judging import remote  # noqa: F401  (loaded once, before the jobs fork)
from litsieve.judging.endpoints import JEV_PRICE
from litsieve.store.server import stop_server

PAPERS = 50_000
LATENCY = 0.2
UNLIMITED = 10**9
SECONDS_AT_QUOTA = 20
PROCESSES = multiprocessing.get_context("fork")


class Bench:
    def __init__(self, home, url, scale):
        self.home, self.url, self.scale = home, url, scale

    def pool(self, size):
        with litsieve.open(self.home) as library:
            statement = sql.SQL("SELECT id FROM papers ORDER BY text LIMIT %s").format()
            return str(library.papers(library.database.column(statement, [size])))

    def serve(self, requests=UNLIMITED, tokens=UNLIMITED, sliding=False):
        """Starts afresh, as a new account and user."""
        wanted = {"requests": requests, "tokens": tokens, "sliding": sliding, "latency": LATENCY}
        urlopen(f"{self.url}/reset", json.dumps(wanted).encode()).close()
        self.settings = {
            "judge": "systemone",
            "typesafe_base_url": self.url,
            "typesafe_api_key": uuid4().hex,
            "user": uuid4().hex,
            "judge_requests_per_second": requests,
            "judge_tokens_per_second": tokens,
            "judge_sliding_window": sliding,
        }

    def books(self):
        with urlopen(f"{self.url}/books") as reply:
            return json.load(reply)

    def start(self, pool, criterion=None, **settings):
        job = (self.home, self.settings | settings, pool, criterion or new_criterion())
        return Job(*job)

    def wait_for_requests(self, count):
        while len(self.books()["billed"]) < count:
            time.sleep(0.02)


class Job:
    def __init__(self, *arguments):
        self._results, sender = PROCESSES.Pipe(duplex=False)
        self.process = PROCESSES.Process(target=screen, args=(sender, *arguments), daemon=True)
        self.process.start()
        sender.close()

    def result(self):
        result = self._results.recv()
        self.process.join()
        return result

    def kill(self):
        self.process.kill()
        self.process.join()


def new_criterion():
    return f"Proposes, evaluates or surveys memory for LLM agents ({uuid4().hex[:8]})."


def screen(results, home, settings, pool, criterion):
    statements, execute = [], psycopg.Cursor.execute

    def counted(*arguments, **options):
        statements.append(None)
        return execute(*arguments, **options)

    psycopg.Cursor.execute = counted
    with litsieve.open(home, **settings) as library, open(os.devnull, "w") as sys.stderr:  # noqa: PTH123
        papers, started = library.set(pool), time.monotonic()
        screened = papers.screen(criterion, threshold=0)
        seconds = time.monotonic() - started
        results.send({"seconds": seconds, "statements": len(statements), "stored": len(screened)})


def quota(bench):
    """From the first request's arrival to the last's, by the server's count."""
    limits = {"20 requests/s": (20, UNLIMITED, 20), "250,000 tokens/s": (UNLIMITED, 250_000, 56)}
    for sliding in (False, True):
        for title, (requests, tokens, usual_rate) in limits.items():
            for processes in (1, 4):
                pool = bench.pool(
                    round(SECONDS_AT_QUOTA * bench.scale * usual_rate * 10 / processes)
                )
                bench.serve(requests, tokens, sliding)
                results = [job.result() for job in [bench.start(pool) for _ in range(processes)]]
                books = bench.books()
                times, sizes = zip(*books["billed"], strict=True)
                used = max(len(sizes[1:]) / requests, sum(sizes[1:]) / tokens)
                statements = sum(result["statements"] for result in results) / len(times)
                print(
                    f"{title}, {'sliding window' if sliding else 'token bucket'}, {processes} "
                    f"processes: {used / (times[-1] - times[0]):.1%} of the quota, "
                    f"{books['throttled']} 429s, {statements:.2f} SQL statements per request"
                )


def speed(bench):
    """The whole call of `screen`: estimate, planning, requests, storing and making the set."""
    pool = bench.pool(round(PAPERS * bench.scale))
    bench.serve()
    result = bench.start(pool).result()
    stored, requests = result["stored"], len(bench.books()["billed"])
    print(
        f"No quota: {stored:,} papers stored, {stored / result['seconds']:,.0f} a second, "
        f"{result['statements'] / requests:.2f} SQL statements per request"
    )


def fairness(bench):
    """The median of three small jobs."""
    small, large = bench.pool(200), bench.pool(round(PAPERS * bench.scale))

    def seconds():
        return sorted(bench.start(small).result()["seconds"] for _ in range(3))[1]

    for requests, tokens in ((20, 250_000), (100, UNLIMITED)):
        bench.serve(requests, tokens)
        alone = seconds()
        other = bench.start(large, user=uuid4().hex)
        bench.wait_for_requests(60 + requests)
        beside = seconds()
        assert other.process.is_alive(), "The large job ended too soon. Raise --scale."
        other.kill()
        print(
            f"200 papers at {requests} requests/s: {alone:.2f} s alone, {beside:.2f} s beside "
            f"another user's job, {beside / alone:.2f} times as long"
        )


def kills(bench):
    """SIGKILL at a random moment after a resumed job's first request."""
    size, criterion = round(PAPERS * bench.scale), new_criterion()
    pool, chance = bench.pool(size), random.Random(0)
    bench.serve(requests=100)
    killed = 0
    for _ in range(20):
        before, job = len(bench.books()["billed"]), bench.start(pool, criterion)
        while job.process.is_alive() and len(bench.books()["billed"]) == before:
            time.sleep(0.02)
        time.sleep(chance.uniform(0, 1.5 * bench.scale))
        killed += job.process.is_alive()
        job.kill()
    bench.start(pool, criterion).result()
    books = bench.books()
    with litsieve.open(bench.home, **bench.settings) as library:
        rows = list(library.set(pool).screen(criterion, threshold=0))
        total = library.costs.report(user=bench.settings["user"]).total
    right = sum(row["probability"] == probability(row) for row in rows)
    bill = sum(tokens for _, tokens in books["billed"]) * JEV_PRICE / 1e6
    print(
        f"{killed} kills: {right:,} of {size:,} papers have their answer. "
        f"{len(books['billed']) - total.requests} billed requests went unsettled, with "
        f"{books['repeats']:,} papers asked again; {total.possibly_billed} are possibly billed. "
        f"The bill is ${bill:.4f}; the ledger says ${total.cost:.4f} to ${total.cost_at_most:.4f}."
    )
    assert right == size and total.cost - 1e-9 <= bill <= total.cost_at_most + 1e-9
    assert books["repeats"] <= 10 * total.possibly_billed


PARTS = {part.__name__: part for part in (quota, speed, fairness, kills)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"Of {', '.join(PARTS)}. Default: all.")
    parser.add_argument("--scale", type=float, default=1, help="Shrinks the jobs, for a trial.")
    parser.add_argument("--home", type=Path, help="A scratch home that has the papers already.")
    options = parser.parse_args()
    parts = [PARTS[name] for name in options.parts or PARTS]
    sys.stdout.reconfigure(line_buffering=True)
    with ExitStack() as stack:
        if not (home := options.home):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stack.callback(stop_server, home)
            with litsieve.open(home) as library:
                library.import_files(*sorted((options.data / "arxiv").glob("*.parquet")))
        command = [sys.executable, Path(__file__).with_name("judge_server.py")]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(server.terminate)
        bench = Bench(home, f"http://127.0.0.1:{int(server.stdout.readline())}", options.scale)
        for part in parts:
            part(bench)


if __name__ == "__main__":
    main()

"""Sweeps the topics through the real review path, against a loopback judge that knows the lists.

python benchmarks/sweep.py DATA_FOLDER WORK_FOLDER [--judge exact|noisy|local] [--size 820000]
"""

import argparse
import json
import os
import sys
import time
import zlib
from contextlib import contextmanager
from pathlib import Path

from homes import indexed_home
from psycopg import sql

import litsieve
from litsieve.judging.jobs import JudgingJob
from litsieve.store.server import stop_server

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from fakes import systemone

REJECTS, ACCEPTS = 0.05, 0.005
"""The noisy judge's shares of the listed papers, and of the rest."""


def accepts(title, is_listed, noise):
    """With `noise`, the same papers are misjudged whenever they are asked about."""
    if not noise:
        return is_listed
    draw = zlib.crc32(f"{noise}{title}".encode()) / 2**32
    return draw >= REJECTS if is_listed else draw < ACCEPTS


@contextmanager
def real_home(data, work):
    try:
        with litsieve.open(work / "real") as library:
            if not library.status().papers:
                library.import_files(*sorted((data / "arxiv").glob("*.parquet")))
                library.index()
            yield library
    finally:
        stop_server(work / "real")


@contextmanager
def judging_clock():
    """Yields a list that collects the seconds spent on having papers judged."""
    seconds, run = [], JudgingJob.run

    def timed(*arguments):
        started = time.monotonic()
        try:
            return run(*arguments)
        finally:
            seconds.append(time.monotonic() - started)

    JudgingJob.run = timed
    try:
        yield seconds
    finally:
        JudgingJob.run = run


def sweep_topic(library, fake, topic, options):
    titles = "SELECT id, title FROM papers JOIN texts ON digest = text WHERE submitted <= %s::date"
    in_scope = library.database.mapping(sql.SQL(titles).format(), [topic["until"]])
    listed = {in_scope[one] for one in topic["listed"] if one in in_scope}
    noise = topic["slug"] if options.judge == "noisy" else None
    accepted = {title for title in in_scope.values() if accepts(title, title in listed, noise)}
    fake.probability = lambda paper, _: 0.95 if paper["title"] in accepted else 0.02
    fake.asked.clear()
    fake.requests.clear()

    # A model of its own for each run, so that no stored judgement is reused.
    model = {"name": "systemone", "model": f"jev-1.{time.time_ns()}.0"}
    goal = {"recall": options.recall} if options.recall else {"budget": options.budget}
    sets = {
        "current": {"filter": "corpus", "until": topic["until"]},
        "nearby": {"semantic": topic["scope"], "k": 200, "within": "current"},
        "screened": {"screen": "nearby", "include": topic["scope"]},
        "relevant": {"sweep": "screened", "within": "current", "seed": options.seed, **goal},
    }
    name, path = f"sweep-{topic['slug']}", options.work / "sweep.yaml"
    judge = "local" if options.judge == "local" else model
    path.write_text(json.dumps({"name": name, "judge": judge, "sets": sets}))
    started = time.monotonic()
    with judging_clock() as judging:
        library.reviews.run(path)
    seconds = time.monotonic() - started - sum(judging) * (options.judge != "local")

    found = {row["title"] for row in library.set(f"{name}/relevant")}
    result = library.reviews.begin(name).sets(library.database)["relevant"].details.completeness
    library.reviews.delete(name)
    wanted = listed & accepted
    recall = len(wanted & found) / len(wanted)
    missed = sum(title in accepted and title not in found for title in in_scope.values())
    counts = result.counts
    cells = [f"`{topic['slug']}`", len(wanted), f"{recall:.3f}", counts.found, counts.searched]
    cells += [counts.sampled, missed, result.missed_estimate, result.missed_at_most]
    print("|", " | ".join(map(str, [*cells, f"{seconds:.0f}"])), "|", flush=True)
    return recall


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--judge", choices=["exact", "noisy", "local"], default="exact")
    parser.add_argument("--budget", type=int, default=3_000)
    parser.add_argument("--recall", type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--topics", nargs="*", help="Slugs; all by default")
    parser.add_argument("--size", type=int, help="Of a corpus of variations, for timing only")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    topics = json.loads((options.data / "topics.json").read_text())
    topics = [one for one in topics if one["slug"] in (options.topics or [one["slug"]])]

    with systemone.FakeSystemOne() as fake:
        os.environ.update(
            TYPESAFE_BASE_URL=fake.url,
            TYPESAFE_API_KEY=systemone.KEY,
            LITSIEVE_JUDGE_REQUESTS_PER_SECOND="100000",
            LITSIEVE_JUDGE_TOKENS_PER_SECOND="1000000000",
        )
        folders = options.data, options.work
        home = indexed_home(*folders, options.size, 384) if options.size else real_home(*folders)
        with home as library:
            print("| Topic | Listed | Recall | Found | Searched | Sampled ", end="")
            print("| Missed | Estimate | At most | Own seconds |")
            recalls = [sweep_topic(library, fake, topic, options) for topic in topics]
    print(f"95% of the list on {sum(one >= 0.95 for one in recalls)} of {len(recalls)} topics")


if __name__ == "__main__":
    main()

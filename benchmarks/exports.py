"""Times `litsieve export` in every format, as a user runs it, on 100,000 classified papers.

    python benchmarks/exports.py DATA WORK [--papers 100000]

The judgements are random numbers put straight into the table: no judge is timed here.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from homes import indexed_home
from timing import peak_memory

from litsieve.reporting.export.formats import FORMATS
from litsieve.reviews.sets import Details, Draft
from litsieve.store.digests import digest

LABELS = {f"theme {number}": 1_000_001 + number for number in range(5)}
SCREEN = 1_000_000


def judged_set(library, papers):
    with library.database.connection() as connection:
        first = "SELECT key FROM papers ORDER BY key LIMIT %s"
        keys = [key for (key,) in connection.execute(first, [papers])]
        connection.execute(
            "INSERT INTO judgements SELECT text, random(), question, 'invented' "
            "FROM papers, unnest(%s::integer[]) AS question WHERE key <= %s ON CONFLICT DO NOTHING",
            [[SCREEN, *LABELS.values()], keys[-1]],
        )
        connection.execute("VACUUM ANALYZE judgements")
    details = Details(judges=["invented"], screen=SCREEN, labels=LABELS)
    draft = Draft(digest("exports", papers), {}, [], library.corpus.stored.sequence, details)
    return draft.save_list(library.database, keys)


def measure(home, name, path):
    command = [Path(sys.executable).with_name("litsieve"), "export", name, "-o", path]
    environment = os.environ | {"LITSIEVE_HOME": str(home)}
    started = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
    with peak_memory(process.pid) as peak:
        _, status, usage = os.wait4(process.pid, 0)
    seconds, size = time.perf_counter() - started, path.stat().st_size
    assert status == 0
    path.unlink()
    return seconds, usage.ru_utime + usage.ru_stime, peak[0] / 2**20, size / 2**20


def report(library, papers, work):
    stored = judged_set(library, papers)
    measure(library.database.home, f"set:{stored.key}", work / "warm-up.jsonl")
    print(f"{stored.count:,} papers, each with a probability and {len(LABELS)} labels\n")
    print("| Format | Seconds | CPU seconds, without PostgreSQL | Memory, MB | File, MB |")
    print("|---|--:|--:|--:|--:|")
    for name in FORMATS:
        figures = measure(library.database.home, f"set:{stored.key}", work / f"export.{name}")
        print("| {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} |".format(name, *figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real papers")
    parser.add_argument("work", type=Path, help="where the home is built and kept")
    parser.add_argument("--corpus", type=int, default=820_000)
    parser.add_argument("--papers", type=int, default=100_000)
    options = parser.parse_args()
    with indexed_home(options.data, options.work, options.corpus, 384) as library:
        report(library, options.papers, options.work)


if __name__ == "__main__":
    main()

"""How often the sweep's bound holds, over simulated runs of its own course and statistics.

python benchmarks/sweep_coverage.py DATA_FOLDER

The scope is a topic's list and 20,000 other papers. A weak search (by cosine to ten listed
papers) leaves more to miss than the real one, so the bound has something to get wrong.
"""

import argparse
import json
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from sweep import ACCEPTS, REJECTS

from litsieve.judging.scoring.collection import best_first, unit_rows
from litsieve.reviews.sweeping.course import Course, Goal

OTHERS = 20_000
GOALS = {
    "Budget 300": Goal(300, None, 0.2),
    "Budget 3,000": Goal(3_000, None, 0.2),
    "Budget 12,000": Goal(12_000, None, 0.2),
    "Recall 0.95": Goal(None, 0.95, 0.2),
}


def start(goal, truth, ranking, screened):
    def choose(_, candidates, count):
        return ranking[candidates[ranking]][:count]

    verdicts = np.where(screened, truth, np.nan)
    return Course(goal, choose, truth.take, verdicts, np.full(len(truth), np.nan), screened)


def simulate(goal, truth, closeness, generator, grows):
    """Returns the true misses, the estimate, and the bound."""
    priorities, size = generator.random(len(truth)), len(truth)
    old = size * 9 // 10 if grows else size
    ranking = best_first(closeness[:old])
    screened = np.isin(np.arange(size), ranking[:200])
    course = start(goal, truth[:old], ranking, screened[:old])
    sampling = course.begin(priorities[:old])
    if grows:
        before, course = course, start(goal, truth, best_first(closeness), screened)
        for name in ("verdicts", "searched", "sampled"):
            getattr(course, name)[:old] = getattr(before, name)
        arrived = np.arange(size) >= old
        sampling = course.update(sampling, arrived, np.zeros(size, bool), priorities, 0)
    return int(truth[course.unseen].sum()), *course.remaining(sampling)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    table = pq.read_table(options.data / "arxiv", columns=["id", "embedding"])
    ids = np.array(table["id"].to_pylist())
    vectors = table["embedding"].combine_chunks().flatten().to_numpy().reshape(len(ids), -1)
    generator, runs = np.random.default_rng(0), defaultdict(list)
    for topic in json.loads((options.data / "topics.json").read_text()):
        is_listed = np.isin(ids, topic["listed"])
        for _ in range(options.seeds):
            others = generator.choice(np.flatnonzero(~is_listed), OTHERS, replace=False)
            rows = generator.permutation(np.concatenate([np.flatnonzero(is_listed), others]))
            listed, meaning = is_listed[rows], unit_rows(vectors[rows])
            closeness = meaning @ meaning[listed][:10].mean(axis=0)
            draws = generator.random(len(rows))
            noisy = np.where(listed, draws >= REJECTS, draws < ACCEPTS)
            for name, truth, grows in product(GOALS, (listed, noisy), (False, True)):
                run = simulate(GOALS[name], truth.astype(float), closeness, generator, grows)
                runs[name + ", after 10% more papers" * grows].append(run)
    print("| Goal | Runs | Bound held | Median missed | Median estimate | Median bound |")
    for name, results in runs.items():
        missed, _, most = np.transpose(results)
        medians = " | ".join(f"{one:.0f}" for one in np.median(results, axis=0))
        print(f"| {name} | {len(results)} | {np.mean(missed <= most):.1%} | {medians} |")


if __name__ == "__main__":
    main()

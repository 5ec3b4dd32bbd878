"""Work saved at 95% recall on systematic reviews, with the sweep's own search and settings.

python benchmarks/sweep_savings.py DATA_FOLDER WORK_FOLDER
"""

import argparse
import json
from math import ceil
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from litsieve.embedding.models import MINILM
from litsieve.embedding.providers import load_embedder
from litsieve.judging.scoring.criterion import parse_criterion
from litsieve.reviews.sweeping.learner import Features
from litsieve.reviews.sweeping.search import Search, round_size
from litsieve.settings import load_settings


class Candidates:
    """Few enough that the search never preselects among them."""

    def __init__(self, features):
        self.features = features.take


def work_saved(features, included, criterion, vector, seed):
    """From the criterion alone, with no paper known. The seed orders the papers."""
    order = np.random.default_rng(seed).permutation(len(included))
    search, included = Search(Candidates(features.take(order)), criterion, vector), included[order]
    verdicts, read, needed = np.full(len(order), np.nan), [], ceil(0.95 * included.sum())
    while np.nansum(verdicts) < needed:
        count = min(round_size(len(read)), len(order) - len(read))
        rows = search.choose(verdicts, np.isnan(verdicts), count)
        verdicts[rows] = included[rows]
        read.extend(rows)
    return 100 * (0.95 - (np.flatnonzero(included[read])[needed - 1] + 1) / len(order))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="Keeps the vectors")
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    embedder = load_embedder(MINILM, load_settings(options.work))
    print("| Review | Included | Candidates | WSS@95 | Range |")
    for name, review in json.loads((options.data / "screening/reviews.json").read_text()).items():
        table = pq.read_table(options.data / f"screening/{name}.parquet").to_pydict()
        texts = [f"{a}\n{b or ''}" for a, b in zip(table["title"], table["abstract"], strict=True)]
        if not (path := options.work / f"{name}.npy").exists():
            np.save(path, embedder.embed_papers(texts))
        features, included = Features.of(texts, np.load(path)), np.array(table["included"])
        criterion = parse_criterion(review["criterion"]).wanted
        [vector] = embedder.embed_queries([criterion])
        saved = [work_saved(features, included, criterion, vector, s) for s in range(options.seeds)]
        print(
            f"| `{name}` | {included.sum()} | {len(included):,} | {np.mean(saved):.1f} "
            f"| {min(saved):.1f} to {max(saved):.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

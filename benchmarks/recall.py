"""Recall at 82,000 and 820,000 papers, with each peer in the same run.

    pip install -e '.[benchmarks]'
    python benchmarks/recall.py DATA_FOLDER WORK_FOLDER

The work folder keeps the corpora and the peers' indexes (30 GB; an hour to build on two cores),
and gets the figures as recall.json and the plot as recall.svg.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
from functools import reduce
from pathlib import Path

import recall_keywords
import recall_vectors
from homes import corpus_file, indexed_home, plain_table
from recall_plot import plot
from timing import median_ms, seconds
from variations import real_papers

PARTS = ("exact", "approximate", "busy", "sets", "keywords", "cold", "disk")


def set_operations(library, queries):
    """Eleven sets of about 2,800 unite into about 30,000. Each round has new ones."""
    rounds = [[library.semantic(text, k=2_800) for text in queries.take(11)] for _ in range(5)]
    unions = []
    figures = {"union": median_ms(lambda sets: unions.append(library.union(*sets)), rounds)}
    figures["union size"] = statistics.median(map(len, unions))
    pairs = list(zip(unions, [*unions[1:], unions[0]], strict=True))
    conditions = {"since": "2023-03", "until": "2026-06", "categories": ["cs.CL", "cs.AI"]}
    # The papers' rows come into the server's buffers, as they are after a few probes.
    for one in unions:
        one.filter(since="2020")
    return figures | {
        "union by |": median_ms(lambda sets: reduce(lambda a, b: a | b, sets), rounds),
        "intersect": median_ms(lambda pair: pair[0] & pair[1], pairs),
        "difference": median_ms(lambda pair: pair[0] - pair[1], pairs),
        "filter": median_ms(lambda one: one.filter(**conditions), unions),
        "filter by keyword": median_ms(lambda one: one.filter(keywords=["model"]), unions),
    }


def cold_commands(library, titles, bands):
    """Each in a new process, the semantic probe with a text that it has to embed."""
    command = str(Path(sys.executable).with_name("litsieve"))
    environment = os.environ | {"LITSIEVE_HOME": str(library.settings.home)}

    def run(arguments):
        subprocess.run([command, *arguments], env=environment, check=True, capture_output=True)

    keyword = [seconds(run, ["probe", "keyword", band[0].title()]) for band in bands.values()]
    return {
        "status": median_ms(run, [["status"]] * 5),
        "keyword": statistics.median(keyword) * 1000,
        "keyword, worst": max(keyword) * 1000,
        "semantic": median_ms(run, [["probe", "semantic", "--", title] for title in titles]),
    }


def disk(library):
    """In GB, after a checkpoint."""
    with library.database.connection() as connection:
        connection.execute("CHECKPOINT")
    home = library.settings.home
    folders = {"all": home, "WAL": next(home.rglob("pg_wal"))}
    folders |= {folder.name: folder for folder in home.iterdir() if folder.is_dir()}
    return {
        name: sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e9
        for name, folder in folders.items()
    }


def measure(options, real, size, dimensions):
    data, work = options.data, options.work
    titles, corpus = real["title"].to_pylist(), corpus_file(data, work, size, dimensions)
    random.Random(options.seed).shuffle(titles)
    with indexed_home(data, work, size, dimensions) as library:
        library.prune(0)
        queries = recall_vectors.Queries(library, titles, dimensions)
        parts = {
            "disk": lambda: disk(library),
            "exact": lambda: recall_vectors.exact(library, queries, corpus),
            "approximate": lambda: recall_vectors.approximate(library, queries),
            "busy": lambda: recall_vectors.beside_a_large_job(library, queries),
            "sets": lambda: set_operations(library, queries),
        }
        # Words do not depend on the vectors, and only MiniLM can embed a new query.
        if dimensions == 384:
            bands = recall_keywords.draw_phrases(
                library, real["abstract"].to_pylist(), options.seed
            )

            def keywords():
                with plain_table(data, work, size) as plain:
                    return recall_keywords.keywords(library, plain, corpus, bands)

            parts |= {
                "keywords": keywords,
                "cold": lambda: cold_commands(library, titles[-5:], bands),
            }
        yield from ((name, run()) for name, run in parts.items() if name in options.parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[82_000, 820_000])
    parser.add_argument("--dimensions", type=int, nargs="+", default=[384, 1024])
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=2027, help="Draws the queries.")
    options = parser.parse_args()
    real, path = real_papers(options.data), options.work / "recall.json"
    results = json.loads(path.read_text()) if path.exists() else {}
    for size in options.sizes:
        for dimensions in options.dimensions:
            for part, figures in measure(options, real, size, dimensions):
                rounded = json.loads(json.dumps(figures), parse_float=lambda x: round(float(x), 4))
                results.setdefault(f"{size} {dimensions}", {})[part] = rounded
                path.write_text(json.dumps(results, indent=1))
                print(size, dimensions, part, rounded, flush=True)
    plot(results, path.with_suffix(".svg"))


if __name__ == "__main__":
    main()

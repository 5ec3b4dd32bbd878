"""Prints the corpus's emerging phrases for some years, and what finding them took.

python benchmarks/trends.py DATA WORK [--corpus 820000] [--years 2024 2025]
"""

import argparse
import os
import time
from pathlib import Path

from homes import indexed_home
from timing import peak_memory


def report(library, years):
    for year in years:
        started = time.perf_counter()
        emerging = library.corpus.trends(year, year).emerging
        seconds = time.perf_counter() - started
        print(f"{year}: {emerging.papers:,} of {len(library.corpus):,} papers, {seconds:.1f} s")
        for rank, one in enumerate(emerging.phrases, 1):
            print(f"  {rank:2} {one.phrase} ({one.papers:,}, since {one.appeared})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real papers")
    parser.add_argument("work", type=Path, help="where the home is built and kept")
    parser.add_argument("--corpus", type=int, default=820_000)
    parser.add_argument("--years", nargs="+", default=["2024", "2025"])
    options = parser.parse_args()
    with indexed_home(options.data, options.work, options.corpus, 384) as library:
        with peak_memory(os.getpid()) as peak:
            report(library, options.years)
        print(f"Peak memory, without mapped files: {peak[0] / 2**20:,.0f} MB")


if __name__ == "__main__":
    main()

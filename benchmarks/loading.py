"""Loading a corpus until keywords find it, beside the plain method; then a day's update.

    python benchmarks/loading.py DATA_FOLDER [PAPERS]

The plain method, which is Parallax's, stores each paper with its three- and five-letter
fragments through binary COPY, and builds a GIN index on them. It
runs on the same server. It neither merges duplicates nor keeps history.
"""

import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path

import psycopg
import pyarrow.parquet as pq
from plain_keywords import load_plainly
from timing import peak_memory, seconds
from variations import real_papers, varied, write_corpus

import litsieve
from litsieve.store.server import stop_server


def load_with_litsieve(home, corpus):
    with litsieve.open(home) as library:
        library.import_files(corpus, vectors=False)
        library.index_keywords()


def main(data, size):
    with tempfile.TemporaryDirectory() as folder:
        home, corpus, day = (Path(folder, name) for name in ("home", "all.parquet", "day.parquet"))
        write_corpus(data, size, corpus)
        real = real_papers(data)
        pq.write_table(varied(real.slice(len(real) - 1_000), 9), day)
        try:
            library = litsieve.open(home)
            loader = get_context("spawn").Process(target=load_with_litsieve, args=(home, corpus))
            loader.start()
            with peak_memory(loader.pid) as peak:
                ours = seconds(loader.join)
            assert library.status().keyword_indexed == size
            print(f"{size:,} papers, searchable by keyword")
            print(f"  litsieve: {ours:.0f} s, in {peak[0] / 2**30:.2f} GB beside the server")
            with psycopg.connect(library.database.conninfo, autocommit=True) as connection:
                connection.execute("CHECKPOINT")
                plain = seconds(load_plainly, connection, corpus)
                print(f"  plain: {plain:.0f} s, {plain / ours:.1f} times as long")
                connection.execute("DROP TABLE plain")
            print(f"Adding the vectors: {seconds(library.import_files, corpus):.0f} s")
            print(f"Shards and graphs: {seconds(library.index):.0f} s")
            imported, indexed = seconds(library.import_files, day), seconds(library.index)
            assert (library.status().embedded, library.status().pending) == (size + 1_000, [])
            print(f"1,000 new papers with vectors: import {imported:.1f} s, index {indexed:.1f} s")
        finally:
            stop_server(home)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 820_000)

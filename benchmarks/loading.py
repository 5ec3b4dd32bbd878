"""Loading a corpus and searching it by keyword, beside the plain method; then a day's update.

    python benchmarks/loading.py DATA_FOLDER [PAPERS]

The plain method, which is Parallax's, stores each paper with its three- and five-letter
fragments through binary COPY, builds a GIN index on them, and checks candidates with ILIKE. It
runs on the same server. It neither merges duplicates nor keeps history.
"""

import random
import re
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import psutil
import psycopg
import pyarrow.parquet as pq
from variations import COLUMNS, real_papers, varied, write_corpus

import litsieve
from litsieve.corpus.folding import fold
from litsieve.recall.keyword import match_phrases
from litsieve.store.server import stop_server

WORD = re.compile(r"[a-z0-9]+")
COMMON_PHRASES = ["large language model", "neural network", "state of the art", "deep learning"]


def plain_fragments(text):
    pairs = list(pairwise(WORD.findall(text.lower())))
    return list({f"{a[-n:]}:{b[:n]}" for a, b in pairs for n in (3, 5)})


def load_plainly(connection, corpus):
    connection.execute(
        "CREATE TABLE plain (id text PRIMARY KEY, title text, abstract text, authors text[],"
        ' categories text[], submitted date, fragments text[] STORAGE EXTERNAL COLLATE "C")'
    )
    with connection.cursor().copy("COPY plain FROM STDIN (FORMAT binary)") as copy:
        copy.set_types(["text", "text", "text", "text[]", "text[]", "date", "text[]"])
        for batch in pq.ParquetFile(corpus).iter_batches(5_000, columns=COLUMNS):
            for row in zip(*batch.to_pydict().values(), strict=True):
                copy.write_row((*row, plain_fragments(f"{row[1]} {row[2]}")))
    connection.execute("SET maintenance_work_mem = '1GB'")
    connection.execute("CREATE INDEX ON plain USING gin (fragments)")
    connection.execute("ANALYZE plain")


def search_plainly(connection, phrase):
    return connection.execute(
        "SELECT count(*) FROM plain WHERE fragments @> %(fragments)s"
        " AND (title ILIKE %(pattern)s OR abstract ILIKE %(pattern)s)",
        {"fragments": plain_fragments(phrase), "pattern": f"%{phrase}%"},
        prepare=False,
    ).fetchone()[0]


def load_with_litsieve(home, corpus):
    with litsieve.open(home) as library:
        library.import_files(corpus, vectors=False)
        library.index_keywords()


@contextmanager
def peak_memory(pid):
    """Less the files that the process maps, which the system takes back when it needs to."""
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(0.1):
            try:
                memory = psutil.Process(pid).memory_info()
            except psutil.NoSuchProcess:
                return
            peak[0] = max(peak[0], memory.rss - memory.shared)

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def draw_phrases(papers):
    """Runs of two to four words from random titles, so that none was chosen to suit an index."""
    chance, phrases = random.Random(7), list(COMMON_PHRASES)
    titles = papers["title"].to_pylist()
    while len(phrases) < 50:
        words, length = chance.choice(titles).lower().split(), chance.randint(2, 4)
        start = chance.randrange(len(words))
        phrase = " ".join(words[start : start + length])
        if phrase.count(" ") == length - 1 and fold(phrase) == phrase:
            phrases.append(phrase)
    return phrases


def compare_searches(library, connection, phrases):
    sequence = library.corpus.stored.sequence
    for name, search in {
        "litsieve": lambda phrase: match_phrases(library.database, [phrase], sequence),
        "plain": lambda phrase: search_plainly(connection, phrase),
    }.items():
        times = [min(seconds(search, phrase) for _ in range(3)) * 1000 for phrase in phrases]
        print(f"  {name}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms")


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
                print("50 phrases, warm")
                compare_searches(library, connection, draw_phrases(real))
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

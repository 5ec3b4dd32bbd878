"""Parallax's keyword method: word-end fragments in a GIN index, then a check with ILIKE."""

import re
from itertools import pairwise

import pyarrow.parquet as pq
from variations import COLUMNS

WORD = re.compile(r"[a-z0-9]+")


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

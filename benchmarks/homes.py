"""Large homes for the benchmarks. Each takes long to build, so it is kept in a work folder."""

from contextlib import contextmanager

import psycopg
from plain_keywords import load_plainly
from variations import model_name, write_corpus

import litsieve
from litsieve.store.server import stop_server


def corpus_file(data, work, size, dimensions):
    path = work / f"{size}-{dimensions}.parquet"
    if not path.exists():
        work.mkdir(parents=True, exist_ok=True)
        write_corpus(data, size, path.with_suffix(".draft"), dimensions)
        path.with_suffix(".draft").rename(path)
    return path


@contextmanager
def indexed_home(data, work, size, dimensions):
    home = work / f"{size}-{dimensions}"
    try:
        with litsieve.open(home, embedding_model=model_name(dimensions)) as library:
            if library.status().embedded < size:
                library.import_files(corpus_file(data, work, size, dimensions))
            library.index()
            yield library
    finally:
        stop_server(home)


@contextmanager
def plain_table(data, work, size):
    """A connection to a server of its own, with the same settings, that holds the table `plain`."""
    home = work / f"{size}-plain"
    try:
        with litsieve.open(home) as library:
            address = library.database.conninfo
        with psycopg.connect(address, autocommit=True) as connection:
            if not connection.execute("SELECT to_regclass('plain')").fetchone()[0]:
                with connection.transaction():
                    load_plainly(connection, corpus_file(data, work, size, 384))
                connection.execute("VACUUM plain")
            yield connection
    finally:
        stop_server(home)

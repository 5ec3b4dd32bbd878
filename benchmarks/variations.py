"""A corpus of any size, made of real papers and of variations on them under new ids."""

import random
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from litsieve.corpus.quantisation import quantise

COLUMNS = ["id", "title", "abstract", "authors", "categories", "submitted"]


def real_papers(data: Path) -> pa.Table:
    files = sorted((data / "arxiv").glob("*.parquet"))
    return pa.concat_tables(pq.read_table(file, columns=[*COLUMNS, "embedding"]) for file in files)


def varied(table: pa.Table, copy: int) -> pa.Table:
    """Sentences are shuffled, each title gains a word, and vectors get some noise."""
    chance = random.Random(copy)
    ids, titles, abstracts = (table[name].to_pylist() for name in COLUMNS[:3])
    words = " ".join(titles[:5_000]).split()
    sentences = [abstract.split(". ") for abstract in abstracts]
    vectors = table["embedding"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
    noisy = quantise(vectors + np.random.default_rng(copy).normal(0, 12, vectors.shape))
    changed = {
        "id": [f"{one[:5]}{copy}{one[5:]}" for one in ids],
        "title": [f"{title} {chance.choice(words)} {copy}" for title in titles],
        "abstract": [". ".join(chance.sample(parts, len(parts))) for parts in sentences],
        "embedding": pa.FixedSizeListArray.from_arrays(noisy.ravel(), noisy.shape[1]),
    }
    columns = {name: changed.get(name, table[name]) for name in table.column_names}
    return pa.table(columns, schema=table.schema)


def write_corpus(data: Path, size: int, path: Path) -> None:
    real = real_papers(data)
    if size < len(real):
        real = real.take(np.sort(np.random.default_rng(0).choice(len(real), size, replace=False)))
    with pq.ParquetWriter(path, real.schema) as writer:
        for copy in count():
            if (left := size - copy * len(real)) <= 0:
                return
            part = real.slice(max(0, len(real) - left))
            writer.write_table(varied(part, copy) if copy else part, row_group_size=20_000)

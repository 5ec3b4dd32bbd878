"""A corpus of any size, made of real papers and of variations on them under new ids."""

import random
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from litsieve.corpus.quantisation import quantise
from litsieve.embedding.models import MINILM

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
    vectors = vectors_of(table)
    noisy = quantise(vectors + np.random.default_rng(copy).normal(0, 12, vectors.shape))
    changed = {
        "id": [f"{one[:5]}{copy}{one[5:]}" for one in ids],
        "title": [f"{title} {chance.choice(words)} {copy}" for title in titles],
        "abstract": [". ".join(chance.sample(parts, len(parts))) for parts in sentences],
        "embedding": pa.FixedSizeListArray.from_arrays(noisy.ravel(), noisy.shape[1]),
    }
    columns = {name: changed.get(name, table[name]) for name in table.column_names}
    return pa.table(columns, schema=table.schema)


def widened(vectors: np.ndarray, dimensions: int, seed: int = 0) -> np.ndarray:
    """Rotated into more dimensions, which keeps every cosine, with noise to fill the new ones."""
    if vectors.shape[1] == dimensions:
        return vectors
    basis = np.random.default_rng(0).normal(size=(dimensions, vectors.shape[1]))
    rotated = vectors.astype(np.float32) @ np.linalg.qr(basis)[0].T.astype(np.float32)
    noise = np.random.default_rng(seed).standard_normal(rotated.shape, dtype=np.float32)
    return quantise(rotated + 0.2 * rotated.std() * noise)


def model_name(dimensions: int) -> str:
    return MINILM if dimensions == 384 else f"minilm-widened-to-{dimensions}"


def vectors_of(table: pa.Table) -> np.ndarray:
    return table["embedding"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)


def write_corpus(data: Path, size: int, path: Path, dimensions: int = 384) -> None:
    real = real_papers(data)
    if size < len(real):
        real = real.take(np.sort(np.random.default_rng(0).choice(len(real), size, replace=False)))
    field = pa.field("embedding", pa.list_(pa.int8(), dimensions))
    schema = real.schema.set(len(COLUMNS), field)
    schema = schema.with_metadata({"embedding_model": model_name(dimensions)})
    with pq.ParquetWriter(path, schema) as writer:
        for copy in count():
            if (left := size - copy * len(real)) <= 0:
                return
            part = real.slice(max(0, len(real) - left))
            part = varied(part, copy) if copy else part
            vectors = widened(vectors_of(part), dimensions, copy).ravel()
            column = pa.FixedSizeListArray.from_arrays(vectors, dimensions)
            writer.write_table(part.set_column(len(COLUMNS), field, column), row_group_size=20_000)

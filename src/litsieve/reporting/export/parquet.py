"""Arrow tables and Parquet, in the layout that `litsieve import` reads."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

import pyarrow as pa

from litsieve.reporting.export.rows import Heading, Row

# Batches are small, so that the database is never kept waiting for long.
_BATCH_ROWS, _BATCHES_PER_GROUP = 128, 32


def to_arrow(papers: Iterator[Row], heading: Heading) -> pa.Table:
    schema = _schema(heading)
    return pa.Table.from_batches(_batches(papers, schema), schema).combine_chunks()


def write(papers: Iterator[Row], heading: Heading, file: BinaryIO) -> None:
    from pyarrow.parquet import ParquetWriter

    schema = _schema(heading)
    with ParquetWriter(file, schema) as writer:
        batches = _batches(papers, schema)
        while group := list(islice(batches, _BATCHES_PER_GROUP)):
            writer.write_table(pa.Table.from_batches(group))


def _schema(heading: Heading) -> pa.Schema:
    types = {
        "authors": pa.list_(pa.string()),
        "categories": pa.list_(pa.string()),
        "submitted": pa.date32(),
        "score": pa.float64(),
        "probability": pa.float64(),
        "labels": pa.struct(dict.fromkeys(heading.labels, pa.float64())),
        "label_decisions": pa.map_(pa.string(), pa.string()),
    }
    fields = {name: types.get(name, pa.string()) for name in heading.columns}
    return pa.schema(fields, metadata=heading.remarks)


def _batches(papers: Iterator[Row], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    while group := list(islice(papers, _BATCH_ROWS)):
        yield pa.RecordBatch.from_pylist(group, schema)

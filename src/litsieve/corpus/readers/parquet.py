"""Parquet in the snapshot layout, with or without vectors."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from litsieve.corpus.quantisation import quantise
from litsieve.corpus.readers.columns import Columns
from litsieve.corpus.readers.fields import make_record
from litsieve.corpus.readers.source import BadFileError, Source
from litsieve.corpus.record import Authority, Record, Refusal

_BATCH_ROWS = 2048
_EMBEDDING = "embedding"
_DAMAGED = "it is not a whole Parquet file ({}). Copy or download it again."


def read(path: Path, every_column: bool) -> Source:
    try:
        with pq.ParquetFile(path) as file:
            schema, total = file.schema_arrow, file.metadata.num_rows
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise BadFileError(_DAMAGED.format(error)) from error
    metadata = {
        key.decode(errors="replace"): value.decode(errors="replace")
        for key, value in (schema.metadata or {}).items()
    }
    model = metadata.pop("embedding_model", "").strip() or None
    columns = Columns(schema.names)
    if not columns.can_name_a_paper:
        raise BadFileError(
            f"it has no 'title' or 'id' column, only {', '.join(schema.names)}. Rename the columns."
        )
    if len(set(schema.names)) < len(schema.names):
        raise BadFileError("two of its columns have the same name. Remove or rename one.")
    names = [schema.names[position] for _, position in columns.positions]
    if every_column:
        names += [
            one.name
            for one in schema
            if one.name not in (*names, _EMBEDDING) and not one.type.num_fields
        ]
    has_vectors = _EMBEDDING in schema.names and not pa.types.is_null(schema.field(_EMBEDDING).type)
    if has_vectors:
        _check_vectors(schema.field(_EMBEDDING).type, model)
    return Source(_records(path, names, has_vectors, every_column), total, model, metadata)


def _check_vectors(kind: pa.DataType, model: str | None) -> None:
    if model is None:
        raise BadFileError(
            "it has an 'embedding' column but does not say which model made it. Set the schema's "
            "metadata key 'embedding_model', or drop the column."
        )
    is_list = isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)
    if not is_list or not (
        pa.types.is_signed_integer(kind.value_type) or pa.types.is_floating(kind.value_type)
    ):
        raise BadFileError(
            f"its 'embedding' column holds {kind}. Store lists of int8 or floats, or drop it."
        )


def _records(
    path: Path, names: list[str], has_vectors: bool, with_cells: bool
) -> Iterator[Record | Refusal]:
    columns, packer, row_number = Columns(names), _VectorPacker(), 0
    wanted = [*names, _EMBEDDING] if has_vectors else names
    try:
        # Without a buffer size, a row group's columns are read whole.
        with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            for batch in file.iter_batches(_BATCH_ROWS, columns=wanted, use_threads=False):
                vectors = packer.pack(batch[_EMBEDDING], row_number + 1) if has_vectors else {}
                for row in zip(*(_values(batch[name]) for name in names), strict=True):
                    row_number += 1
                    cells = zip(names, row, strict=True) if with_cells else ()
                    record = make_record(
                        columns.pick(row), f"row {row_number}", Authority.SNAPSHOT, cells=cells
                    )
                    if isinstance(record, Record):
                        record.vector = vectors.get(row_number)
                    yield record
    except (pa.ArrowException, OSError, UnicodeDecodeError, OverflowError) as error:
        raise BadFileError(_DAMAGED.format(error)) from error


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_timestamp(column.type):
        # Python's times stop at microseconds.
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    elif pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        column = column.cast(pa.large_string())
    values: list[Any] = column.to_pylist()
    return values


class _VectorPacker:
    """Turns batches of embeddings into int8 bytes, and holds them all to one length."""

    def __init__(self) -> None:
        self._length = 0

    def pack(self, column: pa.Array, first_row: int) -> dict[int, bytes]:
        """By row number. Null, empty, all-zero and non-finite embeddings are left out."""
        lengths = pc.list_value_length(column).fill_null(0).to_numpy()
        rows = np.flatnonzero(lengths)
        if not len(rows):
            return {}
        self._length = self._length or int(lengths[rows[0]])
        if len(uneven := rows[lengths[rows] != self._length]):
            raise BadFileError(
                f"the embedding in row {first_row + uneven[0]} has {lengths[uneven[0]]} values, "
                f"and those before it have {self._length}. Embed every paper with one model, "
                "or drop the column."
            )
        matrix = column.flatten().to_numpy(zero_copy_only=False).reshape(len(rows), self._length)
        if matrix.dtype.kind == "f" or matrix.min() < -128 or matrix.max() > 127:
            matrix = quantise(matrix)
        kept = matrix.any(axis=1)
        vectors = map(np.ndarray.tobytes, matrix[kept].astype(np.int8))
        return dict(zip((rows[kept] + first_row).tolist(), vectors, strict=True))

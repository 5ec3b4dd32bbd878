"""Long arrays to and from PostgreSQL, without a Python object for each item."""

import struct
from typing import Any

import numpy as np
import psycopg
from numpy.typing import ArrayLike, NDArray

from litsieve.store.database import Packed

_HEADER = struct.Struct(">5i")


def pack_integers(values: ArrayLike) -> Packed:
    return _pack(np.asarray(values), "int4", ">i4")


def pack_floats(values: ArrayLike) -> Packed:
    return _pack(np.asarray(values), "float8", ">f8")


def unpack_integers(joined: bytes) -> NDArray[np.int32]:
    """Reads `string_agg(int4send(...), '')`."""
    return np.frombuffer(joined, dtype=">i4").astype(np.int32)


def unpack_array(sent: bytes, layout: str) -> NDArray[Any]:
    """Reads `array_send(...)` of an array without NULLs."""
    items = np.frombuffer(sent[_HEADER.size :], dtype=_items(layout))
    return items["value"].astype(np.dtype(layout).newbyteorder("="))


def _items(layout: str) -> np.dtype[np.void]:
    return np.dtype([("size", ">i4"), ("value", layout)])


def _pack(values: NDArray[np.generic], type_name: str, layout: str) -> Packed:
    items = np.empty(len(values), dtype=_items(layout))
    items["size"], items["value"] = np.dtype(layout).itemsize, values
    header = _HEADER.pack(1, 0, psycopg.adapters.types[type_name].oid, len(values), 1)
    return Packed(header + items.tobytes())

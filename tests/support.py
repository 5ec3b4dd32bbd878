"""Invented papers, and ways to drive the product."""

import json
import subprocess
import sys
import time
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from litsieve.embedding.models import MINILM

COMMAND = str(Path(sys.executable).with_name("litsieve"))


def paper(number, title=None, abstract="", **fields):
    return {
        "id": f"2401.{number:05}",
        "title": title or f"Invented paper {number}",
        "abstract": abstract,
        "authors": ["Ada Ferrow"],
        "categories": ["cs.CL"],
        "submitted": date(2024, 1, 10),
        **fields,
    }


def random_vectors(count, seed=0, dimensions=384):
    """Clustered, as real embeddings are."""
    generator = np.random.default_rng(seed)
    floats = generator.normal(size=(count, 12)) @ generator.normal(size=(12, dimensions))
    floats += generator.normal(size=floats.shape)
    return np.rint(floats * 127 / np.abs(floats).max(axis=1, keepdims=True)).astype(np.int8)


def write_parquet(path, papers, vectors=None, model=MINILM):
    names = dict.fromkeys(name for one in papers for name in one)
    table = pa.table({name: [one.get(name) for one in papers] for name in names})
    if vectors is not None:
        column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
        table = table.append_column("embedding", column)
        table = table.replace_schema_metadata({"embedding_model": model})
    pq.write_table(table, path)
    return path


def ids(papers):
    return [row["id"] for row in papers]


def run(*arguments, expect=0, prefix=()):
    result = subprocess.run(
        [*prefix, COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == expect, result.stderr
    assert "Traceback" not in result.stderr
    return result


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def start(*arguments):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


def spoil(path, damage):
    content = path.read_bytes()
    half = len(content) // 2
    if damage == "delete":
        path.unlink()
    elif damage == "overwrite":
        path.write_bytes(content[:half] + bytes(len(content) - half))
    else:
        path.write_bytes(content[:half] if damage == "truncate" else b"")

"""The corpus and its vectors as Parquet, which `import` reads without embedding anything."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel, ValidationError

from litsieve.corpus.coverage import Coverage, coverage
from litsieve.corpus.papers import papers_by_year, require_papers
from litsieve.corpus.scope import year_name
from litsieve.embedding.inventory import reconcile
from litsieve.embedding.models import Model, model_in_service
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.files import replacing
from litsieve.progress import progress
from litsieve.store.database import Database
from litsieve.store.queries import query

_ROWS_PER_GROUP = 10_000
_MANIFEST = "litsieve_snapshot"
_COLUMNS = {
    **dict.fromkeys(("id", "title", "abstract"), pa.string()),
    **dict.fromkeys(("authors", "categories"), pa.list_(pa.string())),
    "submitted": pa.date32(),
    **dict.fromkeys(("doi", "comments", "journal_ref"), pa.string()),
    "withdrawn": pa.bool_(),
    **dict.fromkeys(("announced", "modified"), pa.date32()),
    "authority": pa.int8(),
}


class _Manifest(BaseModel):
    """The harvest's coverage holds only for whoever imports all parts of one snapshot."""

    snapshot: str
    part: int
    parts: int
    coverage: list[Coverage]


def write_snapshot(database: Database, to: Path) -> list[Path]:
    reconcile(database)
    model = model_in_service(database)
    with database.snapshot(), ExitStack() as drafts:
        total, years = require_papers(database).papers, list(papers_by_year(database))
        if to.suffix == ".parquet":
            files = {to: years}
        else:
            files = {to / f"papers-{year_name(year)}.parquet": [year] for year in years}
        whole = _Manifest(
            snapshot=uuid4().hex, part=0, parts=len(files), coverage=coverage(database)
        )
        with progress("Writing the snapshot", total) as bar:
            for part, (path, its_years) in enumerate(files.items()):
                schema = _schema(model, whole.model_copy(update={"part": part}))
                draft = drafts.enter_context(replacing(path))
                with pq.ParquetWriter(draft, schema, compression="zstd") as writer:
                    for year in its_years:
                        bar.update(_write_year(database, model, year, writer))
    return list(files)


def coverage_of_whole_snapshots(metadata: Sequence[Mapping[str, str]]) -> list[Coverage]:
    parts: defaultdict[str, set[int]] = defaultdict(set)
    covered = []
    for one in metadata:
        with suppress(KeyError, ValidationError):
            manifest = _Manifest.model_validate_json(one[_MANIFEST])
            parts[manifest.snapshot].add(manifest.part)
            if len(parts[manifest.snapshot]) == manifest.parts:
                covered += manifest.coverage
    return covered


def _schema(model: Model, manifest: _Manifest) -> pa.Schema:
    metadata = {_MANIFEST: manifest.model_dump_json()}
    if not model.dimensions:
        return pa.schema(_COLUMNS, metadata)
    columns = _COLUMNS | {"embedding": pa.list_(pa.int8(), model.dimensions)}
    return pa.schema(columns, metadata | {"embedding_model": model.name})


def _write_year(database: Database, model: Model, year: int, writer: pq.ParquetWriter) -> int:
    written = 0
    with database.connection() as connection:
        wanted = {"model": model.key, "year": year}
        rows = connection.cursor().stream(query("corpus.snapshot"), wanted, binary=True, size=500)
        while group := list(islice(rows, _ROWS_PER_GROUP)):
            *columns, vectors = zip(*group, strict=True)
            arrays: list[Any] = [*columns]
            if model.dimensions:
                arrays.append(_embeddings(vectors, model.dimensions))
            writer.write_table(pa.table(arrays, schema=writer.schema))
            written += len(group)
    return written


def _embeddings(encoded: Sequence[bytes | None], dimensions: int) -> pa.Array:
    absent = np.array([vector is None for vector in encoded])
    matrix = np.zeros((len(encoded), dimensions), dtype=np.int8)
    if not absent.all():
        matrix[~absent] = decode_halfvecs([vector for vector in encoded if vector])
    return pa.FixedSizeListArray.from_arrays(matrix.ravel(), dimensions, mask=pa.array(absent))

"""Importing files together with what a snapshot brings: vectors and harvest coverage."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from litsieve.corpus.coverage import adopt_coverage
from litsieve.corpus.importing import FileImport, Selection, Stored
from litsieve.corpus.ingest import Tally
from litsieve.corpus.merging import text_digest
from litsieve.corpus.readers import read_file
from litsieve.embedding.inventory import reconcile
from litsieve.embedding.models import Model, all_models, canonical_model_name, model_in_service
from litsieve.embedding.vectors import store_vectors
from litsieve.errors import InputError
from litsieve.reporting.snapshot import coverage_of_whole_snapshots
from litsieve.store.database import Database


def import_files(
    database: Database, paths: Sequence[Path], selection: Selection, vectors: bool
) -> Tally:
    # Every file is opened first, so that a wrong one stops the import before it changes anything.
    sources = [read_file(path) for path in paths]
    models = [
        _model_named(database, path, source.embedding_model) if vectors else None
        for path, source in zip(paths, sources, strict=True)
    ]
    run = FileImport(database, selection)
    for path, source, model in zip(paths, sources, models, strict=True):
        for chunk in run.store(path, source):
            if model:
                _store_vectors(database, model, chunk)
    tally = run.finish()
    if selection == Selection() and not tally.refusals:
        for covered in coverage_of_whole_snapshots([source.metadata for source in sources]):
            adopt_coverage(database, covered)
    return tally


def _model_named(database: Database, path: Path, name: str | None) -> Model | None:
    if not name:
        return None
    serving = model_in_service(database)
    for model in all_models(database):
        if model.name == canonical_model_name(name):
            return model
    raise InputError(
        f"{path} has vectors of the model {name}, but this corpus uses {serving.name}, and "
        "vectors of different models never mix. Import it with --no-vectors, or into a new home "
        "with LITSIEVE_EMBEDDING_MODEL set to its model."
    )


def _store_vectors(database: Database, model: Model, chunk: Stored) -> None:
    if given := [(entry.key, text_digest(one), one.vector) for one, entry in chunk if one.vector]:
        # A changed paper's old vector has to make room first.
        reconcile(database)
        keys, texts, vectors = zip(*given, strict=True)
        matrix = np.frombuffer(b"".join(vectors), dtype=np.int8).reshape(len(keys), -1)
        store_vectors(database, model, keys, texts, matrix)

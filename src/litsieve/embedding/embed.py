"""Embedding the papers that lack a vector, and queries."""

from collections.abc import Sequence
from uuid import UUID

import numpy as np
from psycopg import sql

from litsieve.corpus.papers import corpus_state
from litsieve.corpus.scope import Scope
from litsieve.embedding.inventory import partition_name, reconcile, vectors_by_year
from litsieve.embedding.models import Model, add_model, all_models, model_in_service
from litsieve.embedding.providers import Vectors, load_embedder
from litsieve.embedding.vectors import decode_halfvecs, store_vectors
from litsieve.progress import progress
from litsieve.store.database import Database
from litsieve.store.digests import digest
from litsieve.store.queries import query


def embed_papers(
    database: Database,
    model: Model,
    scope: Scope | None = None,
    years: Sequence[int] | None = None,
) -> int:
    """Newest first, storing as it goes. Returns how many texts went through the model."""
    reconcile(database)
    state = corpus_state(database)
    if vectors_by_year(database, model).total() == state.papers:
        return 0
    papers = (scope or Scope(sequence=state.sequence)).papers()
    wanted = {"model": model.key, "years": None if years is None else list(years)}
    pending: dict[UUID, list[int]] = database.mapping(
        query("vectors.pending", papers=papers), wanted
    )

    def store(texts: Sequence[UUID], vectors: Vectors) -> None:
        rows = [(row, key, text) for row, text in enumerate(texts) for key in pending.pop(text)]
        if rows:
            positions, keys, digests = zip(*rows, strict=True)
            store_vectors(database, model, keys, digests, vectors[list(positions)])

    twins = database.mapping("vectors.of_texts", {"model": model.key, "texts": list(pending)})
    store(list(twins), decode_halfvecs(list(twins.values())))
    if not pending:
        return 0
    embedder = load_embedder(model.name, database.settings)
    queue, step = list(pending), embedder.papers_per_call
    with progress("Embedding", len(queue)) as bar:
        for start in range(0, len(queue), step):
            texts = database.mapping("vectors.texts", [queue[start : start + step]])
            store(list(texts), embedder.embed_papers(list(texts.values())))
            bar.update(len(texts))
    return len(queue)


def embed_queries(database: Database, model: Model, queries: Sequence[str]) -> Vectors:
    digests = [digest(text) for text in queries]
    stored = database.mapping("vectors.stored_queries", [model.key, digests])
    if new := {key: text for key, text in zip(digests, queries, strict=True) if key not in stored}:
        vectors = load_embedder(model.name, database.settings).embed_queries(list(new.values()))
        for key, vector in zip(new, vectors, strict=True):
            stored[key] = database.value("vectors.store_query", [model.key, key, vector.tobytes()])
    return np.array([np.frombuffer(stored[key], dtype=np.int8) for key in digests])


def change_model(database: Database, name: str) -> int:
    """Embeds the corpus with another model. The old vectors serve until the new are whole."""
    model_in_service(database)
    new = add_model(database, name)
    if new.in_service:
        return 0
    try:
        dimensions = embed_queries(database, new, ["a first text"]).shape[1]
    except BaseException:
        if not new.dimensions:
            database.run("vectors.drop_model", [new.key])
        raise
    database.run("vectors.fix_dimensions", [dimensions, new.key])
    embedded = embed_papers(database, new)
    with database.lock("vectors"), database.transaction():
        for old in all_models(database):
            if old.key != new.key:
                for year in vectors_by_year(database, old):
                    partition = sql.Identifier(partition_name(old, year))
                    database.run(query("vectors.drop_partition", partition=partition))
                database.run("vectors.drop_model", [old.key])
        database.run("vectors.put_in_service", [new.key])
    return embedded

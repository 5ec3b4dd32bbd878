"""The vectors of guests, which are kept by text and enter no index."""

from collections.abc import Sequence
from uuid import UUID

import numpy as np

from litsieve.corpus.papers import Paper
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors, load_embedder
from litsieve.embedding.vectors import decode_halfvecs
from litsieve.progress import progress
from litsieve.store.database import Database


def guest_vectors(database: Database, model: Model, papers: Sequence[Paper]) -> Vectors:
    """One row per paper. A text is embedded only if neither a guest nor the corpus has had it."""
    texts = [paper.text for paper in papers]
    stored = _stored(database, model, texts)
    if wanted := [text for text in texts if str(text) not in stored]:
        twins = database.mapping("vectors.of_texts", {"model": model.key, "texts": wanted})
        vectors = decode_halfvecs(list(twins.values()))
        store_guest_vectors(database, model, list(twins), [row.tobytes() for row in vectors])
        _embed(database, model, [text for text in wanted if text not in twins])
        stored = _stored(database, model, texts)
    return np.array([np.frombuffer(stored[str(text)], dtype=np.int8) for text in texts])


def store_guest_vectors(
    database: Database, model: Model, texts: Sequence[UUID], vectors: Sequence[bytes]
) -> None:
    database.run("guests.store_vectors", [model.key, list(map(str, texts)), list(vectors)])


def _stored(database: Database, model: Model, texts: Sequence[UUID]) -> dict[str, bytes]:
    return database.mapping("vectors.stored_queries", [model.key, list(map(str, texts))])


def _embed(database: Database, model: Model, texts: list[UUID]) -> None:
    if not texts:
        return
    embedder = load_embedder(model.name, database.settings)
    with progress("Embedding", len(texts)) as bar:
        for start in range(0, len(texts), embedder.papers_per_call):
            content = database.mapping(
                "vectors.texts", [texts[start : start + embedder.papers_per_call]]
            )
            vectors = embedder.embed_papers(list(content.values()))
            store_guest_vectors(database, model, list(content), [row.tobytes() for row in vectors])
            bar.update(len(content))

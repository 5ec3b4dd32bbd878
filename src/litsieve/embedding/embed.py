"""Embedding the papers that lack a vector, and queries."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

import numpy as np

from litsieve.corpus.papers import Paper, corpus_state
from litsieve.corpus.scope import Scope
from litsieve.embedding.inventory import reconcile, vectors_by_year
from litsieve.embedding.models import Model, model_in_service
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

    return sum(computed for _, _, computed in _embed_and_store(database, model, pending))


def vectors_for(database: Database, model: Model, papers: Sequence[Paper]) -> Vectors:
    """One row per paper, embedding on the spot those that have none for their text."""
    wanted = {"model": model.key, "papers": [paper.key for paper in papers]}
    stored = database.mapping("vectors.by_text", wanted)
    by_text = dict(zip(stored, decode_halfvecs(list(stored.values())), strict=True))
    pending: dict[UUID, list[int]] = {}
    for paper in papers:
        if paper.text not in by_text:
            pending.setdefault(paper.text, []).append(paper.key)
    for texts, vectors, _ in _embed_and_store(database, model, pending):
        by_text.update(zip(texts, vectors, strict=True))
    if not papers:
        return np.empty((0, model_in_service(database).dimensions or 0), dtype=np.int8)
    return np.array([by_text[paper.text] for paper in papers])


def _embed_and_store(
    database: Database, model: Model, papers_by_text: Mapping[UUID, list[int]]
) -> Iterator[tuple[list[UUID], Vectors, int]]:
    """Yields texts as their vectors are stored, and how many of them the model computed."""
    if not papers_by_text:
        return

    def store(texts: list[UUID], vectors: Vectors) -> None:
        rows = [(row, key, text) for row, text in enumerate(texts) for key in papers_by_text[text]]
        positions, keys, digests = zip(*rows, strict=True)
        store_vectors(database, model, keys, digests, vectors[list(positions)])

    wanted = {"model": model.key, "texts": list(papers_by_text)}
    if twins := database.mapping("vectors.of_texts", wanted):
        vectors = decode_halfvecs(list(twins.values()))
        store(list(twins), vectors)
        yield list(twins), vectors, 0
    if not (queue := [text for text in papers_by_text if text not in twins]):
        return
    embedder = load_embedder(model.name, database.settings)
    step = embedder.papers_per_call
    with progress("Embedding", len(queue)) as bar:
        for start in range(0, len(queue), step):
            texts = queue[start : start + step]
            content = database.mapping("vectors.texts", [texts])
            vectors = embedder.embed_papers([content[text] for text in texts])
            store(texts, vectors)
            bar.update(len(texts))
            yield texts, vectors, len(texts)


def embed_queries(database: Database, model: Model, queries: Sequence[str]) -> Vectors:
    digests = [digest(text) for text in queries]
    stored = database.mapping("vectors.stored_queries", [model.key, digests])
    if new := {key: text for key, text in zip(digests, queries, strict=True) if key not in stored}:
        vectors = load_embedder(model.name, database.settings).embed_queries(list(new.values()))
        for key, vector in zip(new, vectors, strict=True):
            stored[key] = database.value("vectors.store_query", [model.key, key, vector.tobytes()])
    return np.array([np.frombuffer(stored[key], dtype=np.int8) for key in digests])

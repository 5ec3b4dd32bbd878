"""Semantic recall beside faiss and pgvector. benchmarks/recall.py runs these."""

import os
import statistics
import time
from multiprocessing import get_context

import faiss
import numpy as np
import pyarrow.parquet as pq
from psycopg import sql
from timing import median_ms, peak_memory, seconds
from variations import vectors_of, widened

import litsieve
from litsieve.corpus.membership import Membership
from litsieve.embedding.models import MINILM, model_in_service
from litsieve.embedding.providers import load_embedder
from litsieve.recall.approximate import walk_graphs
from litsieve.recall.embedded import EmbeddedScope
from litsieve.recall.planner import Walk
from litsieve.recall.rankings import Request, rank
from litsieve.recall.similarity import Depth
from litsieve.reviews.review_file import parse_review
from litsieve.store.digests import digest

K, REPEATS = 5_000, 15


class Queries:
    """Words from random titles, each used once, with their vectors stored beforehand."""

    def __init__(self, library, titles, dimensions):
        self._library, self._titles, self._dimensions = library, iter(titles), dimensions
        self._embedder = load_embedder(MINILM, library.settings)

    def take(self, count):
        texts = [" ".join(next(self._titles).split()[:7]) for _ in range(count)]
        vectors = widened(self._embedder.embed_queries(texts), self._dimensions)
        database = self._library.database
        for text, vector in zip(texts, vectors, strict=True):
            row = [model_in_service(database).key, digest(text), vector.tobytes()]
            database.value("vectors.store_query", row)
        # The embedder's threads spin for a moment after their work.
        time.sleep(0.2)
        return dict(zip(texts, vectors, strict=True))

    def vectors(self, count):
        return list(self.take(count).values())


def ranker(library):
    model, scope = model_in_service(library.database), library.corpus.stored.scope

    def top(vectors, k=K, method="exact", checkpoint=False):
        requests = [Request(vector, Depth(k=k), method) for vector in vectors]
        return rank(library.database, model, scope, requests, checkpoint)

    return top


def exact(library, queries, corpus):
    """The peers get the vectors from the file, not from litsieve."""
    table, top = pq.read_table(corpus, columns=["id", "embedding"]), ranker(library)
    matrix, ids = vectors_of(table), np.array(table["id"].to_pylist())
    flat = faiss.IndexFlatIP(matrix.shape[1])
    for block in np.array_split(matrix, 40):
        floats = block.astype(np.float32)
        faiss.normalize_L2(floats)
        flat.add(floats)
    top(queries.vectors(1))
    asked = queries.take(REPEATS)
    figures = {"exact": median_ms(lambda vector: top([vector]), asked.values())}
    figures["probe"] = median_ms(library.probe_semantic, queries.take(REPEATS))
    figures["set from a probe"] = median_ms(lambda text: library.semantic(text, k=K), asked)
    # In turns, since the machine's speed drifts.
    pairs = [(queries.vectors(1), queries.vectors(11)) for _ in range(REPEATS)]
    turns = [[seconds(top, vectors) for vectors in pair] for pair in pairs]
    figures["one"], figures["eleven"] = np.median(turns, axis=0) * 1000
    for name, count in (("review of one", 1), ("review of eleven", 11)):
        reviews = [_review(queries.take(count)) for _ in range(5)]
        figures[name] = median_ms(library.reviews.run, reviews)
        for review in reviews:
            library.reviews.delete(review.name)
    floats = [vector[None].astype(np.float32) for vector in asked.values()]
    figures["faiss"] = median_ms(lambda vector: flat.search(vector, K), floats)
    scan = sql.SQL("SELECT paper FROM vectors ORDER BY (embedding <=> %s::halfvec) + 0 LIMIT %s")
    texts = [str(vector.tolist()) for vector in asked.values()][:5]
    figures["pgvector"] = median_ms(lambda text: library.database.rows(scan, [text, K]), texts)
    with library.database.connection() as connection:
        # The table that pgvector's own manual makes: single precision, in default storage.
        connection.execute(
            "CREATE UNLOGGED TABLE usual AS SELECT paper, embedding::vector FROM vectors"
        )
        try:
            connection.execute("VACUUM ANALYZE usual")
            usual = "SELECT paper FROM usual ORDER BY embedding <=> %s::vector LIMIT %s"
            figures["pgvector, usual"] = median_ms(
                lambda text: connection.execute(usual, [text, K]), texts
            )
        finally:
            connection.execute("DROP TABLE usual")
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.int32), dtype=float)
    for text, vector in list(asked.items())[:5]:
        wide = vector.astype(np.int32)
        scores = np.einsum("ij,j->i", matrix, wide) / (np.sqrt(wide @ wide) * lengths)
        order = np.lexsort((ids, -scores))[:K]
        found = [(row["id"], row["score"]) for row in library.semantic(text, k=K)]
        assert found == list(zip(ids[order], scores[order], strict=True)), "not the full sort"
    return figures


def _review(texts):
    sets = [f'  s{n}: {{semantic: "{_quoted(text)}", k: {K}}}' for n, text in enumerate(texts)]
    return parse_review("\n".join([f"name: r{time.time_ns()}", "sets:", *sets]), "benchmark")


def _quoted(text):
    return text.replace("\\", "\\\\").replace('"', '\\"')


def approximate(library, queries):
    """Recall of the top 100 against exact, and the walk's time, by width and candidate multiple."""
    top, vectors = ranker(library), queries.vectors(40)
    truths = [one.papers[:100] for one in top(vectors, 100)]
    scope = library.corpus.stored.scope
    embedded = EmbeddedScope.open(library.database, model_in_service(library.database), scope)

    def recall(found, truth):
        return found.holds(truth).mean()

    curve = []
    for width, multiple in [(1000, 1), *((w, m) for w in (100, 200, 400, 700) for m in (1, 2, 4))]:
        if 100 * multiple <= width:
            walk = Walk(width, 100 * multiple)
            found = [walk_graphs(embedded, vector, 100, walk, 600) for vector in vectors]
            started = time.perf_counter()
            for vector in vectors[-10:]:
                walk_graphs(embedded, vector, 100, walk, 600)
            ms = (time.perf_counter() - started) * 1000 / 10
            mean = statistics.mean(map(recall, found, truths))
            curve.append({"width": width, "multiple": multiple, "recall": mean, "ms": ms})
    # The defaults are checked on queries that had no part in the curve.
    vectors, found = queries.vectors(60), []
    ms = median_ms(lambda vector: found.extend(top([vector], 100, "approximate")), vectors)
    assert {one.method for one in found} == {"approximate"}
    recalls = [
        recall(Membership.of(one.papers[:100]), truth.papers[:100])
        for one, truth in zip(found, top(vectors, 100), strict=True)
    ]
    return {
        "curve": curve,
        "approximate": ms,
        "recall": statistics.mean(recalls),
        "least recall": min(recalls),
        "exact 100": median_ms(lambda vector: top([vector], 100), queries.vectors(REPEATS)),
    }


def beside_a_large_job(library, queries):
    """A probe's 95th percentile, idle and while another process ranks without pause."""

    def p95():
        times = []
        for text in queries.take(60):
            time.sleep(0.05)
            times.append(seconds(library.probe_semantic, text))
        return np.percentile(times, 95) * 1000

    idle, context = p95(), get_context("spawn")
    figures = {"p95 idle": idle}
    for count in (1, 300):
        scanning = context.Event()
        job = context.Process(target=_jobs, args=(library.settings.home, count, scanning))
        job.start()
        scanning.wait()
        with peak_memory(job.pid, every=0.02) as peak:
            figures[f"p95 beside {count}"] = p95()
        assert job.is_alive()
        job.kill()
        figures[f"MB for {count}"] = peak[0] / 1e6
    return figures


def _jobs(home, count, scanning):
    with litsieve.open(home) as library:
        database, chance = library.database, np.random.default_rng(os.getpid())
        model = model_in_service(database)
        while True:
            vectors = chance.integers(-127, 127, (count, model.dimensions), dtype=np.int8)
            requests = [Request(vector, Depth(k=K)) for vector in vectors]
            rank(
                database,
                model,
                library.corpus.stored.scope,
                requests,
                True,
                lambda _: scanning.set(),
            )

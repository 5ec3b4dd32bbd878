from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from psycopg import sql

from litsieve.corpus.scope import Rule, Scope
from litsieve.embedding import vectors as vector_store
from litsieve.embedding.models import model_in_service
from litsieve.recall import exact
from litsieve.recall.curve import elbow
from litsieve.recall.rankings import Request, rank
from litsieve.recall.similarity import Depth, merge, shortlist
from litsieve.store.queries import query
from support import ids, paper, random_vectors, spoil

COUNT = 1_500
VECTORS = random_vectors(COUNT)
# Runs of equal vectors, spread over years and shards, so that ties matter.
VECTORS[::7] = VECTORS[0]
# Ids run against the order of loading, so that neither can stand in for the other.
NUMBERS = np.arange(COUNT)[::-1]
YEARS = 2022 + np.arange(COUNT) % 3


@pytest.fixture
def corpus(library, load, monkeypatch):
    monkeypatch.setattr(vector_store, "SHARD_CAPACITY", 200)
    load([paper(n, submitted=date(y, 6, 1)) for n, y in zip(NUMBERS, YEARS, strict=True)], VECTORS)
    return library


def ranked(library, requests, *options, rules=(), **named):
    scope = Scope(sequence=library.corpus.stored.sequence, rules=rules)
    model = model_in_service(library.database)
    return rank(library.database, model, scope, requests, *options, **named)


def full_sort(vector, rows=slice(None)):
    """Keys and scores, by the plainest route."""
    wide, vector = VECTORS.astype(np.int64), vector.astype(np.int64)
    scores = (wide @ vector) / (np.sqrt(vector @ vector) * np.sqrt((wide * wide).sum(axis=1)))
    order = sorted(np.arange(COUNT)[rows], key=lambda row: (-scores[row], NUMBERS[row]))
    return [row + 1 for row in order], scores[order].tolist()


def top(ranking, k):
    return ranking.papers[:k].tolist(), ranking.scores[:k].tolist()


@pytest.mark.parametrize("checkpoint", [False, True])
def test_merged_shards_equal_a_one_shot_sort(corpus, checkpoint):
    asked = [(VECTORS[0], 100), (VECTORS[1], 1), (VECTORS[2], 700), (-VECTORS[3], 10**6)]
    batches = []
    requests = [Request(vector, Depth(k=k)) for vector, k in asked]
    rankings = ranked(corpus, requests, checkpoint, batches.append)
    for ranking, (vector, k) in zip(rankings, asked, strict=True):
        assert top(ranking, k) == tuple(part[:k] for part in full_sort(vector))
    assert sum(batch.done for batch in batches) == (9 if checkpoint else 0)


def test_a_window_touches_only_its_years(corpus):
    [ranking] = ranked(
        corpus, [Request(VECTORS[5], Depth(k=50))], rules=[Rule("since", "2024-01-01")]
    )
    assert top(ranking, 50) == tuple(part[:50] for part in full_sort(VECTORS[5], YEARS == 2024))
    assert {path.name[:4] for path in (corpus.settings.home / "shards").iterdir()} == {"2024"}


def test_an_interrupted_scan_resumes(corpus, monkeypatch):
    scans, scan = [], exact._scan

    def failing_once(*arguments):
        scans.append(arguments[-1].key)
        if len(scans) == 6:
            raise RuntimeError
        return scan(*arguments)

    monkeypatch.setattr(exact, "_scan", failing_once)
    request = Request(VECTORS[4], Depth(k=300))
    with pytest.raises(RuntimeError):
        ranked(corpus, [request], checkpoint=True)
    [ranking] = ranked(corpus, [request], checkpoint=True)
    assert len(scans) == 9 + 1
    assert top(ranking, 300) == tuple(part[:300] for part in full_sort(VECTORS[4]))


@pytest.mark.parametrize("damage", ["delete", "truncate", "empty", "overwrite"])
def test_a_damaged_shard_is_rebuilt(corpus, damage):
    ranked(corpus, [Request(VECTORS[1], Depth(k=5))])
    ranked(corpus, [Request(VECTORS[2], Depth(k=5))])
    for path in (corpus.settings.home / "shards").glob("2023*.shard"):
        spoil(path, damage)
    [ranking] = ranked(corpus, [Request(VECTORS[3], Depth(k=COUNT))])
    assert top(ranking, COUNT) == full_sort(VECTORS[3])


def test_a_probes_ranking_serves_the_set(corpus, monkeypatch):
    probe = corpus.probe_semantic("sieves", k=400)
    assert (probe.count, sum(probe.years.values()), probe.curve[-1][0]) == (400, 400, 400)
    assert 1 <= probe.elbow <= 400
    monkeypatch.setattr(exact, "_scan", None)
    rows = list(corpus.semantic("sieves", k=100))
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)
    assert ids(rows)[:3] == [sample.id for sample in probe.samples[:3]]


def test_graphs_find_the_exact_top_with_exact_scores(corpus):
    request = Request(VECTORS[10], Depth(k=20), "approximate")
    [early] = ranked(corpus, [Request(VECTORS[11], Depth(k=20), "approximate")])
    assert (early.method, early.reason) == ("exact", "a year has no graph yet")
    assert corpus.build_graphs() == [2022, 2023, 2024]
    [ranking] = ranked(corpus, [request])
    assert ranking.method == "approximate"
    assert top(ranking, 20) == tuple(part[:20] for part in full_sort(VECTORS[10]))
    [deep] = ranked(corpus, [Request(VECTORS[10], Depth(k=1_200), "approximate")])
    assert (deep.method, deep.length_at(Depth(k=1_200))) == ("exact", 1_200)


def test_the_walk_really_uses_the_graph(corpus):
    corpus.build_graphs()
    walk = query(
        "recall.walk_graph", partition=sql.Identifier("vectors_1_2023"), dimensions=sql.Literal(384)
    )
    with corpus.database.transaction():
        corpus.database.run("recall.widen_search", [200])
        plan = corpus.database.column(sql.SQL("EXPLAIN ") + walk, [str([1] * 384), 200])
    assert "vectors_1_2023_graph" in " ".join(plan)


def test_papers_without_a_vector_are_counted_wherever_the_set_goes(corpus, load):
    load([paper(9_000), paper(9_001)])
    found = corpus.semantic("sieves", k=10)
    assert "2 of 1,502 papers were not embedded" in found.notes[0]
    assert next(iter(found | corpus.papers("2401.09000")))["notes"] == found.notes[0]


@given(
    st.lists(st.integers(0, 5), max_size=40),
    st.lists(st.integers(0, 40), max_size=5),
    st.integers(1, 45),
)
def test_any_split_into_batches_gives_one_ranking(values, cuts, k):
    papers, scores = np.arange(len(values), dtype=np.int32), np.array(values, dtype=float)
    parts = zip(np.split(papers, sorted(cuts)), np.split(scores, sorted(cuts)), strict=True)
    lists = [shortlist(*part, Depth(k=k)) for part in parts]
    merged, _ = merge(lists, Depth(k=k), lambda tied: sorted(tied, reverse=True))
    assert merged[:k].tolist() == sorted(papers, key=lambda n: (-values[n], -n))[:k]


def test_the_elbow_is_where_the_curve_bends():
    assert elbow(np.concatenate([np.linspace(0.9, 0.4, 120), np.linspace(0.4, 0.3, 900)])) == 120
    assert [elbow(np.full(n, 0.5)) for n in (0, 1, 9)] == [0, 1, 9]

import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from psycopg import sql

import litsieve
from litsieve.corpus.membership import Membership
from litsieve.corpus.quantisation import quantise
from litsieve.corpus.scope import Rule, Scope
from litsieve.embedding import vectors as vector_store
from litsieve.embedding.models import model_in_service
from litsieve.recall import exact_batches
from litsieve.recall.approximate import NoWalkError, walk_graphs
from litsieve.recall.curve import elbow
from litsieve.recall.embedded import EmbeddedScope
from litsieve.recall.exact import Scan
from litsieve.recall.planner import Walk, plan
from litsieve.recall.rankings import Request, rank
from litsieve.recall.shards import ShardFile
from litsieve.recall.similarity import Depth, merge, norms
from litsieve.store import right_of_way
from litsieve.store.queries import query
from support import ids, paper, random_vectors, run_json, spoil, wait_for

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


@pytest.fixture
def runs(monkeypatch):
    """The number of rows in each run that is scanned."""
    seen, shortlists = [], Scan.shortlists

    def counting(self, file, start, stop):
        seen.append(len(file.papers[start:stop]))
        return shortlists(self, file, start, stop)

    monkeypatch.setattr(Scan, "shortlists", counting)
    return seen


def test_an_interrupted_scan_resumes(corpus, runs):
    def interrupt(batch):
        if batch.done:
            raise KeyboardInterrupt

    request = Request(VECTORS[4], Depth(k=300))
    with pytest.raises(KeyboardInterrupt):
        ranked(corpus, [request], True, interrupt)
    assert runs
    [ranking] = ranked(corpus, [request], checkpoint=True)
    assert sum(runs) == COUNT
    assert top(ranking, 300) == tuple(part[:300] for part in full_sort(VECTORS[4]))


def test_a_batch_that_runs_out_of_time_splits_and_loses_no_work(corpus, runs, monkeypatch):
    monkeypatch.setattr(exact_batches, "ROWS_PER_STEP", 30)
    batches, requests = [], [Request(VECTORS[n], Depth(k=40)) for n in range(5)]
    with litsieve.open(recall_batch_seconds=1e-9) as hurried:
        rankings = ranked(hurried, requests, True, batches.append)
    assert sum(runs) == COUNT
    assert sum(batch.done for batch in batches) == len(runs) == 3 * (7 + 7 + 4)
    for n, ranking in enumerate(rankings):
        assert top(ranking, 40) == tuple(part[:40] for part in full_sort(VECTORS[n]))


def test_batches_wait_for_a_probe_but_not_for_ever(corpus, runs, monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_PAUSE", 100)
    request = Request(VECTORS[4], Depth(k=3))
    with ThreadPoolExecutor(1) as pool:
        with right_of_way.right_of_way(corpus.database):
            job = pool.submit(ranked, corpus, [request], True)
            wait_for(lambda: corpus.database.value(sql.SQL("SELECT max(attempts) FROM batches")))
            assert not wait([job], timeout=0.3).done and not runs
        job.result()
        monkeypatch.setattr(right_of_way, "_LONGEST_PAUSE", 0.01)
        with right_of_way.right_of_way(corpus.database):
            pool.submit(ranked, corpus, [Request(VECTORS[5], Depth(k=3))], True).result(60)
    assert sum(runs) == 2 * COUNT


@pytest.mark.parametrize("method", ["exact", "approximate"])
def test_a_ranking_keeps_to_its_moment_while_papers_change(corpus, load, method):
    corpus.build_graphs()
    scope, model = corpus.corpus.stored.scope, model_in_service(corpus.database)
    best = np.array(full_sort(VECTORS[1])[0]) - 1
    # The nearest papers get other texts and vectors, or another year; the farthest move close.
    load([paper(NUMBERS[row], f"Rewritten {row}") for row in best[:5]], -VECTORS[best[:5]])
    load([paper(NUMBERS[row], submitted=date(2019, 1, 1)) for row in best[5:10]])
    load([paper(NUMBERS[row], f"Rewritten {row}") for row in best[-5:]], VECTORS[best[:5]])
    load([paper(9_000)], VECTORS[1:2])
    corpus.embed()
    corpus.build_graphs()
    [ranking] = rank(corpus.database, model, scope, [Request(VECTORS[1], Depth(k=30), method)])
    assert top(ranking, 30) == tuple(part[:30] for part in full_sort(VECTORS[1]))
    assert (ranking.unembedded, ranking.method) == (0, method)


def test_a_scan_outlives_its_shard_files(corpus, load):
    def change_everything(batch):
        if corpus.status().papers == COUNT:
            new = [paper(9_000 + n, submitted=date(2022 + n, 1, 1)) for n in range(3)]
            load(new, VECTORS[[2, 2, 2]])
            shutil.rmtree(corpus.settings.home / "shards")

    [ranking] = ranked(corpus, [Request(VECTORS[2], Depth(k=COUNT))], True, change_everything)
    assert top(ranking, COUNT + 3) == full_sort(VECTORS[2])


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
    monkeypatch.setattr(Scan, "shortlists", None)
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


def test_graphs_that_fall_short_or_take_too_long_give_way_to_a_scan(corpus):
    corpus.build_graphs()
    # The scope is most of the corpus, but none of the query's neighbourhood.
    far = np.array(full_sort(VECTORS[10])[0][400:]) - 1
    within = corpus.papers([f"2401.{number:05}" for number in NUMBERS[far]]).stored.scope
    model, request = (
        model_in_service(corpus.database),
        Request(VECTORS[10], Depth(k=20), "approximate"),
    )
    [ranking] = rank(corpus.database, model, within, [request])
    assert (ranking.method, ranking.reason) == ("exact", "a graph returned too few papers")
    assert top(ranking, 20) == tuple(part[400:420] for part in full_sort(VECTORS[10]))
    embedded = EmbeddedScope.open(corpus.database, model, within)
    with corpus.database.separate_connection() as other, other.transaction():
        other.execute("LOCK TABLE vectors_1_2023")
        with pytest.raises(NoWalkError, match="too long"):
            walk_graphs(embedded, VECTORS[10], 20, Walk(100, 40), seconds=0.05)


def test_the_planner_follows_measured_costs(corpus):
    corpus.build_graphs()
    assert ranked(corpus, [Request(VECTORS[1], Depth(k=5), "auto")])[0].method == "exact"
    corpus.database.run(sql.SQL("UPDATE rankings SET unit_seconds = 1e-6"))
    [ranking] = ranked(corpus, [Request(VECTORS[2], Depth(k=5), "auto")])
    assert ranking.method == "approximate" and "a scan should take 576.0 ms" in ranking.reason
    # Whatever the costs become, a request keeps its answer.
    assert ranked(corpus, [Request(VECTORS[1], Depth(k=5), "auto")])[0].method == "exact"
    corpus.database.run(sql.SQL("UPDATE rankings SET unit_seconds = 9 WHERE method <> 'exact'"))
    assert ranked(corpus, [Request(VECTORS[2], Depth(k=5), "auto")])[0].key == ranking.key


@pytest.mark.parametrize(
    ("k", "in_scope", "reason"),
    [(None, 10**7, "cut"), (1_001, 10**7, "at most 1,000"), (10, 10**6, "too narrow")],
)
def test_the_planner_scans_where_a_graph_would_fall_short(k, in_scope, reason):
    assert plan("auto", 10, {2024: 10**7}, 10**7, 384, {}).walk
    chosen = plan("approximate", k, {2024: 10**7}, in_scope, 384, {})
    assert not chosen.walk and reason in chosen.reason
    assert not plan("auto", 101, {2024: 10**7}, 10**7, 384, {}).walk


def test_more_like_these_ranks_by_their_average(corpus):
    examples = [f"2401.{NUMBERS[row]:05}" for row in (3, 4, 8)]
    units = VECTORS[[3, 4, 8]] / np.linalg.norm(VECTORS[[3, 4, 8]].astype(float), axis=1)[:, None]
    keys, _ = full_sort(quantise(units.mean(axis=0)[None])[0])
    expected = [f"2401.{NUMBERS[key - 1]:05}" for key in keys[:25]]
    assert ids(corpus.like(examples, k=25)) == expected
    assert ids(corpus.like(corpus.papers(examples), k=25)) == expected
    assert run_json("probe", "like", *examples, "--k", 25)["samples"][0]["id"] == expected[0]
    assert "lacks 1 of the 4" in corpus.like(*examples, "2401.99999", k=5).notes[0]
    with pytest.raises(litsieve.InputError, match="99999"):
        corpus.like("2401.99999")


def test_a_probe_can_show_the_cut_that_a_set_makes(corpus):
    probe = corpus.probe_semantic("sieves", k="elbow")
    assert 1 < probe.count == probe.elbow == len(corpus.semantic("sieves")) < COUNT


def test_the_walk_really_uses_the_graph(corpus):
    corpus.build_graphs()
    parts = {"partition": sql.Identifier("vectors_1_2023"), "dimensions": sql.Literal(384)}
    walk = query("recall.walk_graph", year=sql.Literal(2023), **parts)
    with corpus.database.transaction():
        corpus.database.run("recall.widen_search", [200, 0])
        values = {"vector": str([1] * 384), "limit": 200}
        plan = corpus.database.column(sql.SQL("EXPLAIN ") + walk, values)
    assert "vectors_1_2023_graph" in " ".join(plan)


def test_papers_without_a_vector_are_counted_wherever_the_set_goes(corpus, load):
    load([paper(9_000), paper(9_001)])
    found = corpus.semantic("sieves", k=10)
    assert "2 of 1,502 papers were not embedded" in found.notes[0]
    assert next(iter(found | corpus.papers("2401.09000")))["notes"] == found.notes[0]


@given(
    st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=1, max_size=60),
    st.integers(1, 9),
    st.lists(st.integers(1, 30), min_size=1, max_size=6),
    st.randoms(),
)
def test_any_split_into_runs_in_any_order_gives_one_ranking(rows, step, depths, chance):
    vectors, held = VECTORS[[row for row, _ in rows]], np.array([one for _, one in rows])
    papers = np.arange(len(rows), dtype=np.int32)
    queries = VECTORS[20 : 20 + len(depths)]
    scan = Scan(queries, [Depth(k=k) for k in depths], Membership.of(papers[held]))
    file, starts = ShardFile(papers, norms(vectors), vectors), list(range(0, len(rows), step))
    # Some runs are done twice, as after a lost result.
    order = chance.sample(starts * 2, 2 * len(starts))
    parts = {start: scan.shortlists(file, start, start + step) for start in order}.values()
    for at, (vector, k) in enumerate(zip(queries.astype(int), depths, strict=True)):
        scores = (vectors @ vector) / (np.sqrt(vector @ vector) * norms(vectors))
        merged, _ = merge([part[at] for part in parts], Depth(k=k), lambda tied: sorted(tied)[::-1])
        assert merged[:k].tolist() == sorted(papers[held], key=lambda n: (-scores[n], -n))[:k]


def test_the_elbow_is_where_the_curve_bends():
    assert elbow(np.concatenate([np.linspace(0.9, 0.4, 120), np.linspace(0.4, 0.3, 900)])) == 120
    assert [elbow(np.full(n, 0.5)) for n in (0, 1, 9)] == [0, 1, 9]

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from subprocess import Popen
from sys import executable

import pytest

import litsieve
from fakes.citations import KEY, FakeOpenAlex, FakeSemanticScholar, Graph
from fakes.server import DROP, Reply
from litsieve.recall.citations import cache, client, expansion, openalex, semantic_scholar
from support import ids, paper, wait_for

SERVICES = ["semantic_scholar", "openalex"]


def n(number):
    return f"2401.{number:05}"


@pytest.fixture
def graph():
    return Graph()


@pytest.fixture
def fakes(graph):
    with FakeSemanticScholar(graph) as scholar, FakeOpenAlex(graph) as alex:
        yield {"semantic_scholar": scholar, "openalex": alex}


@pytest.fixture
def scholar(fakes):
    return fakes["semantic_scholar"]


@pytest.fixture
def environment(environment, fakes, monkeypatch):
    for name, fake in fakes.items():
        monkeypatch.setenv(f"LITSIEVE_{name.upper()}_URL", fake.url)
    for module in (semantic_scholar, openalex):
        monkeypatch.setattr(module, "MANNERS", replace(module.MANNERS, seconds_between=0))
    monkeypatch.setattr(client, "_FIRST_WAIT", 0)
    return environment


@pytest.fixture(autouse=True)
def corpus(load):
    load([paper(number) for number in range(40)])


def age(library, days):
    with library.database.connection() as connection:
        statement = "UPDATE citation_lists SET fetched_at = fetched_at - %s"
        connection.execute(statement, [timedelta(days=days)])


@pytest.mark.parametrize("service", SERVICES)
def test_an_expansion_agrees_with_a_plain_walk(library, graph, service):
    chance, inside = random.Random(3), {n(number) for number in range(40)}
    edges = {tuple(map(n, chance.sample(range(50), 2))) for _ in range(70)}
    for edge in sorted(edges):
        graph.cite(*edge)
    turned = {edge[::-1] for edge in edges}
    seeds, within = [n(1), n(2), n(3)], library.papers([n(k) for k in range(0, 40, 2)])
    for direction, links in {"references": edges, "citers": turned, "both": edges | turned}.items():
        expected = set()
        for depth in (1, 2, 3):
            expected = {to for one, to in links if one in {*seeds, *expected}} & inside
            found = library.papers(seeds).citations(direction, depth, service=service)
            assert expected
            assert set(ids(found)) == expected
        narrowed = library.papers(seeds).citations(direction, 3, service=service, within=within)
        assert ids(narrowed) == ids(found & within)


@pytest.mark.parametrize("service", SERVICES)
def test_what_cannot_be_seen_is_counted(library, load, graph, service):
    odd = "10.5555/a,b|c#d"
    load(
        [{"id": odd, "title": "Odd"}, {"id": "row-1", "title": "Bare"}, paper(50, doi="10.5555/j")]
    )
    load([{"id": "10.5555/gone,1", "title": "Gone"}])
    graph["10.5555/j"].arxiv = n(50) if service == "openalex" else None
    graph.cite(n(1), n(4), None, None, "2301.00002", "2301.00001", "a book", odd)
    graph.cite(odd, n(5), "2301.00002", n(3))
    graph.cite("10.5555/j", n(6))
    seeds = library.papers(n(1), n(2), n(3), n(50), odd, "row-1", "10.5555/gone,1")
    found = seeds.citations("references", service=service)
    assert ids(found) == [n(3), n(4), n(5), n(6), odd]
    for expected in (
        "1 of 7 papers (row-1) have no arXiv id or DOI",
        f"does not know 2 of 7 papers (10.5555/gone,1, {n(2)})",
        f"lists no references for 1 of 7 papers ({n(3)})",
        "could not match 2 list entries",
        "3 references or citers are outside the corpus. 2 of them are on arXiv",
        "first: 2301.00002, 2301.00001",
    ):
        assert expected in " ".join(found.notes)


def test_a_withheld_list_and_a_batch_of_strangers(library, graph):
    graph.cite(n(1), n(2))
    graph[n(1)].withheld = True
    assert "withholds the references of 1 of 1" in library.papers(n(1)).citations().notes[0]
    assert "does not know 2 of 2" in library.papers(n(8), n(9)).citations().notes[0]


@pytest.mark.parametrize("counted_as_zero", [False, True])
def test_a_batch_loses_nothing_to_the_silent_cap(library, graph, counted_as_zero):
    for seed in range(12):
        graph.cite(n(seed), *(f"book {k}" for k in range(900)), n(20 + seed))
        graph[n(seed)].counted_as_zero = counted_as_zero
    found = library.papers([n(seed) for seed in range(12)]).citations("references")
    assert ids(found) == [n(20 + seed) for seed in range(12)]


@pytest.mark.parametrize("filters_by_date", [True, False])
def test_citers_beyond_a_querys_reach(library, graph, scholar, filters_by_date):
    scholar.filters_by_date = filters_by_date
    for number in range(10_100):
        graph.cite(f"citer {number}", n(1))
        graph[f"citer {number}"].day = str(date(1950, 1, 1) + timedelta(days=number))
    graph.cite(n(2), n(1))
    graph.cite(n(3), n(1))
    graph[n(3)].day = None
    found = library.papers(n(1)).citations("citers")
    assert ids(found) == ([n(2)] if filters_by_date else [])
    assert f"at least {1 if filters_by_date else 103} are missing" in found.notes[0]


def test_openalex_follows_its_cursor_and_stops_when_the_allowance_is_spent(library, graph, fakes):
    for number in range(250):
        graph.cite(f"citer {number}", n(1))
    graph.cite(n(7), n(1))
    graph.cite(n(8), n(2))
    seeds, alex = library.papers(n(1), n(2)), fakes["openalex"]
    alex.allowance = 4
    with pytest.raises(litsieve.ServiceError, match=r"allowance.*LITSIEVE_OPENALEX_API_KEY"):
        seeds.citations("citers", service="openalex")
    alex.allowance = 2
    assert ids(seeds.citations("citers", service="openalex")) == [n(7), n(8)]


def test_lists_age_and_an_update_drops_nothing(library, load, graph, scholar, review_file):
    graph.cite(n(1), n(2))
    graph.cite(n(3), n(1))
    graph.cite(n(60), n(1))
    path = review_file(f"name: r\nsets:\n  s: {{papers: [{n(1)}]}}\n  c: {{citations: s}}")
    library.reviews.run(path)
    first, asked = library.set("r/c"), len(scholar.requests)
    graph[n(1)].citers.clear()
    graph.cite(n(4), n(1))
    graph.cite(n(1), n(5))
    load([paper(60)])
    library.reviews.run(path)
    assert (ids(library.set("r/c")), len(scholar.requests)) == ([n(2), n(3), n(60)], asked)
    age(library, 8)
    assert ids(library.papers(n(1)).citations()) == [n(2), n(3), n(4), n(60)]
    age(library, 90)
    assert ids(library.papers(n(1)).citations()) == [n(2), n(3), n(4), n(5), n(60)]
    assert ids(first) == [n(2), n(3)]


def test_neighbours_do_not_inherit_the_seeds_probabilities(library, graph):
    graph.cite(n(1), n(2))
    with litsieve.open(judge="systemone") as judged:
        [row] = judged.papers(n(1)).screen("Is a paper").citations()
    assert "probability" not in row


def test_failures_are_retried_and_heavy_batches_split(library, graph, scholar):
    for seed in range(5):
        graph.cite(n(seed), n(10 + seed))
    scholar.heaviest_batch = 2
    scholar.script = [DROP, Reply(429), Reply(429), Reply(200, "<html>"), Reply(200, "[]")]
    found = library.papers([n(seed) for seed in range(5)]).citations("references")
    assert (ids(found), found.notes) == ([n(10 + seed) for seed in range(5)], [])
    scholar.script = [Reply(429)] * client.ATTEMPTS
    with pytest.raises(litsieve.ServiceError, match=r"429.*LITSIEVE_SEMANTIC_SCHOLAR_API_KEY"):
        found.citations()
    assert not scholar.script


@pytest.mark.parametrize("service", SERVICES)
def test_a_key_goes_in_a_header_and_nowhere_else(library, graph, fakes, service):
    graph.cite(n(1), n(2))
    for key in ("wrong-secret", "wrong\nsecret"):
        with (
            litsieve.open(**{f"{service}_api_key": key}) as opened,
            pytest.raises(litsieve.InputError, match=f"{service.upper()}_API_KEY") as caught,
        ):
            opened.papers(n(1)).citations(service=service)
        assert "secret" not in str(caught.value)
    with litsieve.open(**{f"{service}_api_key": KEY}) as opened:
        assert ids(opened.papers(n(1)).citations(service=service)) == [n(2)]
    *address, headers = fakes[service].requests[-1]
    assert KEY in str(headers)
    assert KEY not in str(address)


def test_too_large_an_expansion_is_refused_before_its_lists(library, graph, scholar, monkeypatch):
    graph.cite(n(1), *map(n, range(2, 12)))
    monkeypatch.setattr(expansion, "MOST_EXPANDED", 10)
    with pytest.raises(litsieve.InputError, match="40 papers; the limit is 10"):
        library.corpus.citations()
    assert not scholar.requests
    with monkeypatch.context() as patch:
        patch.setattr(cache, "MOST_LINKS", 9)
        with pytest.raises(litsieve.InputError, match="have 10 references and citers"):
            library.papers(n(1)).citations()
    assert len(scholar.requests) == 1
    with pytest.raises(litsieve.InputError, match="Use `depth: 1`"):
        library.papers(n(1)).citations(depth=2)
    with pytest.raises(litsieve.InputError, match="depth"):
        library.papers(n(1)).citations(depth=4)


def test_two_users_share_the_pace_and_the_lists(library, graph, scholar, monkeypatch):
    graph.cite(n(1), n(2))
    waits = []
    monkeypatch.setattr(semantic_scholar, "MANNERS", replace(openalex.MANNERS, seconds_between=100))
    monkeypatch.setattr(client, "time", type("Clock", (), {"sleep": waits.append}))

    def expand(seed):
        with litsieve.open() as own:
            return ids(own.papers(seed).citations())

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(expand, [n(1), n(1), n(2)])) == [[n(2)], [n(2)], [n(1)]]
    assert [round(wait / 100) for wait in waits] == list(range(6))


def test_a_killed_expansion_resumes(library, graph, fakes):
    for seed in range(4):
        graph.cite(n(seed), n(10 + seed))
    alex, killed, seeds = fakes["openalex"], threading.Event(), [n(seed) for seed in range(4)]
    alex.script = [None, None, None, lambda reply: killed.wait(60) and reply]
    call = f"litsieve.open().papers({seeds}).citations('references', service='openalex')"
    with Popen([executable, "-c", f"import litsieve; {call}"]) as process:
        wait_for(lambda: len(alex.requests) == 4)
        process.kill()
    killed.set()
    found = library.papers(seeds).citations("references", service="openalex")
    assert ids(found) == [n(10 + seed) for seed in range(4)]
    assert len(alex.requests) == 4 + 1 + 2

import csv
import io
import json
import random
from datetime import date

import pytest

import litsieve
from fakes.arxiv import Entry
from support import ids, paper, random_vectors


def test_the_algebra_agrees_with_pythons(library, load):
    load([paper(n, submitted=date(2020 + n % 4, 5, 5)) for n in range(40)])
    chance, everything = random.Random(1), ids(library.corpus)
    drawn = [chance.sample(everything, size) for size in (0, 1, 10, 25, 30)]
    handles = [library.papers(members) for members in drawn]
    handles += [library.corpus, library.corpus.filter(since="2022")]
    pairs = [(handle, set(ids(handle))) for handle in handles]
    for _ in range(60):
        (left, these), (right, those) = chance.choices(pairs, k=2)
        operator = chance.choice(["__or__", "__and__", "__sub__"])
        handle, expected = getattr(left, operator)(right), getattr(these, operator)(those)
        assert (len(handle), sorted(ids(handle))) == (len(expected), sorted(expected))
        pairs.append((handle, expected))


def test_a_part_of_a_ranking_keeps_its_order_and_scores(library, load):
    load(
        [paper(n, f"Paper {'even' if n % 2 == 0 else 'odd'}") for n in range(30)],
        random_vectors(30),
    )
    ranking, even = library.semantic("sieves", k=20), library.keyword("even")
    rows = list(ranking)
    expected = [row for row in rows if row["title"] == "Paper even"]
    assert list(ranking & even) == list(ranking.filter(keywords=["even"])) == expected
    assert list(ranking - even) == [row for row in rows if row not in expected]
    assert "score" not in next(iter(ranking | even))
    floor = rows[7]["score"]
    assert list(ranking.filter(min_similarity=floor)) == rows[:8]
    similar = library.corpus.filter(similar_to="sieves", min_similarity=floor)
    assert sorted(ids(similar)) == sorted(ids(rows[:8]))


FILTERS = [
    ({"since": "2024-01-10"}, [0, 2], "1 papers have no date"),
    ({"until": "2023"}, [1], "1 papers have no date"),
    ({"since": "2024-02", "until": "2024-02"}, [2], "1 papers have no date"),
    ({"categories": ["cs.NA"]}, [1], "1 papers have no category"),
    ({"categories": ["cs"], "until": "2024-01"}, [0, 1], "1 papers have no date"),
    ({"has": ["code"]}, [0, 1], "1 papers were left out for `has: code`"),
    ({"has": ["doi", "journal_ref"]}, [1], "whether they have a DOI"),
    ({"withdrawn": True}, [2], "whether they are withdrawn"),
    ({"withdrawn": False}, [0, 1, 3], "1 papers were kept"),
]


def test_filters_say_how_many_papers_they_could_not_tell(library, load):
    known = {"doi": "", "journal_ref": "", "comments": "", "withdrawn": False}
    load(
        [
            paper(0, abstract="See https://github.com/example/sieve.", **known),
            paper(1, categories=["math.NA"], submitted=date(2023, 12, 31), withdrawn=False)
            | {
                "doi": "10.5555/1",
                "journal_ref": "J. 1",
                "comments": "Code at https://example.org",
            },
            paper(
                2, categories=["hep-th"], submitted=date(2024, 2, 29), **known | {"withdrawn": True}
            ),
            {"id": "2401.00003", "title": "Nothing known"},
        ]
    )
    for source in (library.corpus, library.papers(ids(library.corpus))):
        for conditions, numbers, note in FILTERS:
            found = source.filter(**conditions)
            assert (ids(found), len(found)) == ([f"2401.{n:05}" for n in numbers], len(numbers))
            assert note in " ".join(found.notes)
    assert library.corpus.filter(since="2024").filter(has="code").stored.rules is not None


def test_a_span_that_splits_a_year_counts_the_papers_dated_by_year_alone(library, load):
    load([{"id": "row-1", "title": "Sieves", "year": "2024"}, paper(1)])
    assert library.corpus.filter(since="2024").notes == []
    assert "1 papers are dated only 2024" in library.corpus.filter(since="2024-06").notes[0]


def test_a_day_holds_the_papers_announced_then(library, arxiv):
    days = {"2603.00001": 9, "2603.00002": 10, "2603.00003": 13, "2603.00004": 14}
    arxiv.add(*(Entry(id, date(2026, 3, day), date(2026, 4, 1)) for id, day in days.items()))
    library.harvest(date(2026, 1, 1))
    found = {day: ids(library.set(f"day:2026-03-{day}")) for day in (11, 15, 16, 17)}
    assert found == {11: ["2603.00002"], 15: [], 16: ["2603.00003"], 17: ["2603.00004"]}
    assert "is a Sunday" in library.set("day:2026-03-15").notes[-1]
    assert "derived" in library.keyword("invented", within="day:2026-03-11").notes[0]


def test_sets_and_roots_never_change(library, load):
    load([paper(1, "Old sieves"), paper(2, "Nets")])
    stored, root = library.keyword("sieves"), library.corpus.filter(categories=["cs.CL"])
    before = list(stored), list(root)
    load([paper(1, "New ropes", categories=["cs.CV"]), paper(3, "More sieves")])
    assert (list(stored), list(root)) == before
    assert ids(library.keyword("sieves")) == ["2401.00003"]
    assert ids(library.keyword("sieves", within=root)) == ["2401.00001"]


def test_absent_papers_are_named(library, load):
    load([paper(10250)])
    found = library.papers("arXiv:2401.10250v2", "2401.10250", "2401.99999")
    assert ids(found) == ["2401.10250"]
    assert "lacks 1 of the 2 named papers: 2401.99999" in found.notes[0]
    with pytest.raises(litsieve.InputError, match="trailing zeros"):
        library.papers(2401.10250)


def test_exports_keep_text_as_text(library, load, tmp_path):
    title = '=HYPERLINK("x"), Schrödinger'
    load([paper(10250, title, "-1 is odd", authors=["Ada Ferrow", "Bo Lindqvist"])])
    text = io.StringIO()
    library.corpus.export(text, "csv")
    [row] = csv.DictReader(io.StringIO(text.getvalue()))
    assert (row["id"], row["title"], row["abstract"]) == (
        "arXiv:2401.10250",
        f"'{title}",
        "'-1 is odd",
    )
    for name in ("csv", "jsonl"):
        library.corpus.export(tmp_path / f"out.{name}", name)
        assert library.import_files(tmp_path / f"out.{name}").unchanged == 1
    written = json.loads((tmp_path / "out.jsonl").read_text("utf-8"))
    assert (written["title"], written["submitted"]) == (title, "2024-01-10")
    assert library.corpus.to_arrow().to_pylist() == list(library.corpus)
    with pytest.raises(litsieve.InputError, match="Did you mean 'csv'"):
        library.corpus.export(tmp_path / "out.jsonl", "cvs")


def test_an_empty_corpus_says_what_to_do(library):
    with pytest.raises(litsieve.InputError, match=r"empty.*litsieve harvest.*litsieve import"):
        library.probe_keyword("sieves")

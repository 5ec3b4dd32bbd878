import csv
from datetime import date
from itertools import permutations

import pytest

import litsieve
from fakes.arxiv import Entry, days_ago
from support import ids, paper

FULL = "A long invented abstract about sieves, which goes on to say much more than a snippet."


@pytest.fixture
def import_rows(library, tmp_path):
    def write_and_import(name, *rows, **options):
        path = tmp_path / f"{name}.csv"
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)
        return library.import_files(path, **options)

    return write_and_import


def test_importing_again_changes_nothing(library, load):
    papers = [paper(n) for n in range(5)]
    load(papers)
    before = library.corpus
    assert load(papers).unchanged == 5
    assert str(library.corpus) == str(before)


def test_any_spelling_of_an_id_is_one_paper(library, import_rows):
    tally = import_rows(
        "mixed",
        {"title": "Sieves", "url": "https://arxiv.org/pdf/2401.00010v3.pdf"},
        {"title": "Sieves, revised", "doi": "10.48550/ARXIV.2401.00010"},
        {"title": "Nets", "doi": "10.5555/Net.1"},
        {"title": "On nets", "doi": "https://doi.org/10.5555/net.1"},
        {"title": "Graph Colouring!", "year": "2021"},
        {"title": "graph  colouring", "year": "2021"},
        {"title": "Graph colouring", "year": "2022"},
    )
    assert (tally.added, tally.merged) == (4, 3)
    assert ids(library.corpus)[:2] == ["2401.00010", "10.5555/net.1"]


def test_different_ids_are_never_merged_by_title(library, load, import_rows):
    load([paper(1, "One title"), paper(2, "One title")])
    rows = [{"title": "Editorial", "year": "2020", "doi": f"10.5555/e.{n}"} for n in (1, 2)]
    import_rows("journal", *rows)
    assert len(library.corpus) == 4


def test_a_snapshots_six_digit_id_keeps_its_last_zero(library, load):
    load([paper(10010), paper(100100)])
    assert ids(library.corpus) == ["2401.10010", "2401.100100"]


def test_files_that_both_count_from_one_do_not_collide(library, import_rows):
    for _ in range(2):
        import_rows("export", {"id": "1", "title": "Aspirin"}, {"id": "2", "title": "Statins"})
        import_rows("export", {"id": "1", "title": "Insulin"})
        import_rows("export", {"id": "1", "title": "Heparin"})
    assert {row["id"]: row["title"] for row in library.corpus} == {
        "1": "Aspirin",
        "2": "Statins",
        "export:1": "Insulin",
        "export-2:1": "Heparin",
    }


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_richest_record_wins_in_any_order(library, load, import_rows, order):
    sources = [
        lambda: load([paper(7, "Sieves", FULL, authors=["Ada Ferrow", "Bo Lindqvist"])]),
        lambda: import_rows("a", {"title": "SIEVES", "year": "2024", "abstract": FULL[:30] + "…"}),
        lambda: import_rows("b", {"title": "Sieves", "year": "2024", "doi": "10.5555/s.7"}),
    ]
    for position in order:
        sources[position]()
    [row] = library.corpus
    assert (row["id"], row["title"], row["abstract"]) == ("2401.00007", "Sieves", FULL)
    assert (row["doi"], row["submitted"], len(row["authors"])) == (
        "10.5555/s.7",
        date(2024, 1, 10),
        2,
    )


def test_a_record_with_both_ids_joins_two_papers(library, load, import_rows):
    load([paper(7, "Sieves")])
    import_rows("journal", {"title": "On sieving", "doi": "10.5555/s.7", "abstract": FULL})
    before = library.keyword("siev*")
    import_rows(
        "both", {"title": "Sieves", "doi": "10.5555/s.7", "url": "arxiv.org/abs/2401.00007"}
    )
    assert [(row["id"], row["abstract"]) for row in library.corpus] == [("2401.00007", FULL)]
    assert (len(library.keyword("siev*")), len(list(before))) == (1, 2)


def test_a_snapshot_may_revise_a_paper_but_not_impoverish_it(library, load):
    load([paper(7, "Sieves", FULL)])
    load([paper(7, "Sieves", FULL[:30], authors=[], categories=[], submitted=None)])
    load([paper(0, "Sieves", "Another, shorter text.", id="row-1")])
    [row] = library.corpus
    assert (row["abstract"], row["authors"], row["categories"]) == (FULL, ["Ada Ferrow"], ["cs.CL"])
    assert load([paper(7, "Sieves", "Rewritten.")]).updated == 1


def test_no_file_overwrites_what_arxiv_said(library, load, arxiv):
    arxiv.add(Entry("2401.00007", days_ago(9), days_ago(2), title="Newest title"))
    library.harvest(days_ago(30))
    load([paper(7, "Old title")])
    assert [row["title"] for row in library.corpus] == ["Newest title"]


def test_an_import_can_be_narrowed(library, tmp_path, import_rows):
    rows = [
        {"title": "Kept", "categories": "math.NA", "date": "2024-05-01"},
        {"title": "Too old", "categories": "cs.AI", "date": "2019-05-01"},
        {"title": "Physics", "categories": "hep-th", "date": "2024-05-01"},
    ]
    tally = import_rows("all", *rows, categories=["cs"], since=date(2020, 1, 1))
    assert ([row["title"] for row in library.corpus], tally.skipped) == (["Kept"], 2)


def test_a_wrong_file_stops_the_import_before_it_begins(library, tmp_path):
    (tmp_path / "good.csv").write_text("title\nSieves\n")
    with pytest.raises(litsieve.InputError, match="no such file"):
        library.import_files(tmp_path / "good.csv", tmp_path / "absent.csv")
    assert library.status().papers == 0


def test_a_file_serves_as_a_set(library, load, review_file, tmp_path):
    load([paper(1, "Sieves"), paper(2)])
    (tmp_path / "library.bib").write_text(
        "@article{a, title={Sieves}, journal={arXiv preprint arXiv:2401.00001}, year=2024}\n"
        "@book{b, title={A Book on Nets}, year=1999}\n"
    )
    sets = "{one: {file: library.bib}, other: {papers: {file: library.bib}}}"
    summary = library.reviews.run(review_file(f"name: r\nsets: {sets}"))
    assert [one.count for one in summary.sets.values()] == [2, 2]
    assert [row["title"] for row in library.set("r/one")] == ["Sieves", "A Book on Nets"]
    assert library.reviews.run("r").version == 1

"""Labels as people and screening tools write them."""

import json

import pytest

from litsieve import InputError
from litsieve.corpus.readers import labels
from litsieve.corpus.readers.labels import read_labelled
from support import write_parquet

EXPECTED = [True, False, None]


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, column=None, name="papers.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_labelled(tmp_path / name, column)

    return write_and_read


def table(header, *rows):
    return "\n".join([f"title;{header}", *(f"Paper {n};{row}" for n, row in enumerate(rows))])


@pytest.mark.parametrize("header", ["included", "label_included", "Label", "ASReview Label"])
@pytest.mark.parametrize(
    "cells",
    [
        ("1", "0", ""),
        ("1.0", "0.0", "NaN"),
        ("1,00", "0,00", "-"),
        ("1", "0", "-1"),
        (" Yes", "NO", "maybe"),
        ("TRUE", "false", "?"),
        ("Include", "excluded", "N/A"),
        ("relevant", "Not relevant", "not seen"),
    ],
)
def test_spellings(read, header, cells):
    found = read(table(header, *cells))
    assert (found.column, found.labels) == (header, EXPECTED)


@pytest.mark.parametrize("cells", [(1, 0, None), (True, False, None), (1.0, 0.0, float("nan"))])
def test_typed_formats(read, tmp_path, cells):
    rows = [{"title": f"Paper {n}", "included": cell} for n, cell in enumerate(cells)]
    assert read_labelled(write_parquet(tmp_path / "a.parquet", rows)).labels == EXPECTED
    assert read("\n".join(map(json.dumps, rows)), name="a.jsonl").labels == EXPECTED


@pytest.mark.parametrize(
    ("tags", "column"),
    [
        ([f"N1  - ASReview_{word}" for word in ("relevant", "irrelevant", "not_seen")], None),
        (
            [
                'N1  - RAYYAN-INCLUSION: {"Ada"=>"Included", "Bo"=>"Included"}',
                'N1  - Cited by 3 | RAYYAN-INCLUSION: {"Ada"=>"Excluded"} | RAYYAN-LABELS: old',
                'N1  - RAYYAN-INCLUSION: {"Ada"=>"Included", "Bo"=>"Excluded"}',
            ],
            None,
        ),
        (["C1  - yes", "C1  - no", ""], "c1"),
    ],
)
def test_ris(read, tags, column):
    text = "".join(f"TY  - JOUR\nTI  - A\nN1  - Open access\n{tag}\nER  - \n" for tag in tags)
    assert read(text, column, "a.ris").labels == EXPECTED


def test_bibtex(read):
    fields = ["included = {yes}", "included = 0", ""]
    text = "\n".join(f"@misc{{k{n}, title = {{A}}, {one}}}" for n, one in enumerate(fields))
    assert read(text, name="a.bib").labels == EXPECTED


def test_the_column_is_found_or_chosen(read):
    assert read(table("label;included", "bees;1", "ice;0", "ice;")).labels == EXPECTED
    assert read(table("label;included", "yes;1", "no;0", ";")).labels == EXPECTED
    assert read(table("label;Full text", "0;1", "1;0", "1;"), "full_text").labels == EXPECTED
    assert read(table("excluded", "no", "yes", ""), "excluded").labels == EXPECTED
    assert read(table("notes", "1", "0", ""), "notes").labels == EXPECTED


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (
            table("label;included", "1;1", "1;0"),
            None,
            "'label' and 'included'.*line 3.*--label-col",
        ),
        (table("included;included", "1;1", "1;0"), None, "line 3.*twice"),
        (table("verdict", "1"), None, "no label column.*title, verdict"),
        (table("verdict", "1"), "verdikt", "Did you mean 'verdict'"),
        (table("included", "1", "2"), None, "line 3 has '2'"),
        (table("included", "1", "0.1"), None, "line 3 has '0.1'"),
        (table("included", "1", "✗"), None, "line 3 has '✗'"),
        (table("label", "bees"), None, "line 2 has 'bees'"),
        (table("included", "1", "-1"), None, "-1 and no 0"),
        (table("included", "", ""), None, "marks no paper"),
        ("title,included\n", None, "no usable record"),
    ],
)
def test_doubt_is_not_guessed_away(read, text, column, message):
    with pytest.raises(InputError, match=message):
        read(text, column)


def test_too_many_records_are_refused(read, monkeypatch):
    monkeypatch.setattr(labels, "MOST_RECORDS", 2)
    with pytest.raises(InputError, match="over 2 records"):
        read(table("included", "1", "0", "0"))

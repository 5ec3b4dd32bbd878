import csv
import io
import json
import re
from datetime import date

import bibtexparser
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import litsieve
from litsieve.corpus.readers import read_file
from litsieve.reporting.export.formats import FORMATS
from litsieve.reporting.export.latex import to_latex
from litsieve.reporting.export.rows import Heading
from litsieve.reviews.completeness import Completeness
from support import paper, run

ODD = r"50% of R&D #1 {open \input{/etc/passwd} x_y ~ ^ <b2> | Schrödinger α 中文 $5"
PAPERS = [
    paper(10250, f"Sieves: {ODD}", f"@misc{{x, {ODD}", authors=["Émile van der Berg", "张 伟"]),
    paper(2, "=Sieves and nets", "'-1", authors=["Martin King Jr."], submitted=date(2023, 5, 1)),
    paper(3, "Ropes", "A sieve, or sieves.", doi="10.5555/a_b", authors=["Food and Drug Office"]),
    {"id": "10.5555/x{y}#1", "title": "Sieves by DOI", "submitted": date(2020, 1, 1)},
    {"id": "Row 1", "title": "Sieves of no date"},
    {"id": "row-1", "title": "Other sieves of no date"},
]
COMMON = ["id", "title", "abstract", "authors", "categories", "submitted", "doi", "url"]


@pytest.fixture
def themes(library, load):
    load(PAPERS)
    with litsieve.open(judge="systemone") as judged:
        labels = {"=nets": "About nets", "[all]": "About sieves", "none": "About spoons"}
        yield judged.corpus.screen("About sieves").classify(labels)


def written(papers, format_name):
    file = io.BytesIO()
    papers.export(file, format_name)
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "bib", "ris", "parquet"])
def test_an_export_reads_back_as_the_same_papers(library, themes, tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    themes.export(path)
    records = list(read_file(path).records)
    for row, record in zip(themes, records, strict=True):
        read = record.title, record.abstract, record.authors, record.submitted, record.doi
        expected = row["title"], row["abstract"], row["authors"], row["submitted"], row["doi"]
        # A cell that names one author cannot tell "and" from a separator.
        if suffix != "csv" or row["title"] != "Ropes":
            assert read == expected
    library.import_files(path)
    assert len(library.corpus) == len(PAPERS)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_carries_every_optional_column(name):
    extra = {"score": 0.4321, "probability": 0.7999999, "labels": {"nets": 0.875, "ropes": None}}
    extra |= {"decision": "exclude", "decision_note": "Off\nER  - topic", "judge": "Solomon"}
    row = paper(1, doi=None, url=None) | extra
    heading = Heading("T", 1, [*COMMON, *extra], ["nets", "ropes"], {"judge": "Solomon"}, None)
    file = io.BytesIO()
    FORMATS[name].write(iter([row]), heading, file)
    text = str(pq.read_table(file).to_pylist()) if name == "parquet" else file.getvalue().decode()
    for expected in ("0.4321", "0.7999", "nets", "0.875", "exclude", "topic", "Solomon"):
        assert expected in text
    if name == "ris":
        assert text.endswith("Solomon\r\nN1  - ASReview_irrelevant\r\nER  - \r\n\r\n")
        assert all(re.match(r"[A-Z][A-Z0-9]  - ", line) for line in text.strip("\r\n").splitlines())


def test_headers_state_completeness_and_notes(themes):
    statement = "6 found. About 4 more."
    details = themes.stored.details
    details.completeness = Completeness.model_construct(statement=statement)
    details.notes.append("Ask @misc{me.")
    assert statement in written(themes, "markdown").decode()
    head = written(themes, "bibtex").decode().partition("@")[0]
    assert statement in head
    assert "misc{me." in head
    metadata = pq.read_schema(io.BytesIO(written(themes, "parquet"))).metadata
    assert metadata[b"completeness"].decode() == statement


def test_markdown_lists_each_theme(themes):
    _, *sections = written(themes, "md").decode().split("\n## ")
    found = {part.partition("\n")[0]: re.findall(r"^- (.*)", part, re.M) for part in sections}
    sizes = {"Contents": 4, "=nets": 1, r"\[all\]": 5, "none": 0, "Other papers": 1}
    assert {title: len(items) for title, items in found.items()} == sizes
    assert found["Contents"][1] == r"[\[all\]](#all) (5)"
    assert found["Other papers"][0].startswith("[Ropes](https://arxiv.org/abs/2401.00003) - Food")
    assert r"\<b2\>" in "".join(found[r"\[all\]"])


def test_bibtex_keys_are_unique_and_stable(library, load, themes):
    def keys(papers):
        parsed = bibtexparser.parse_string(written(papers, "bibtex").decode())
        assert not parsed.failed_blocks
        return {entry.key.lower() for entry in parsed.entries}

    before = keys(themes)
    assert len(before) == len(PAPERS)
    load([paper(3, "A new title", authors=["New Author"])])
    assert keys(library.papers("2401.00003", "row-1")) < before
    text = written(themes, "bibtex").decode()
    assert r"{\'E}mile van der Berg and {\relax{}张} {\relax{}伟}" in text
    assert "{King, Jr., Martin}" in text
    assert "{{Food and Drug Office}}" in text


@pytest.mark.parametrize(
    "text",
    [r"$O(n^2 \log n)$", r"\emph{a} 5\% \& $\mathcal{O}_1^{x_i}$", r"$\frac{\alpha}{2}'$"],
)
def test_sound_markup_stays(text):
    assert to_latex(text) == text


@pytest.mark.parametrize(
    "body",
    ["x^2^3", "x_", "{x", r"\input x", r"\frac{a}", "^^5cinput", "a&b", "5%", r"\R", "é", "5 or "],
)
def test_a_doubtful_formula_becomes_text(body):
    assert re.fullmatch(r"\\\$[^$]*\\\$", to_latex(f"${body}$"))


PIECES = [*"\\${}^_%&#~ a1é\n", "input", r"\input", r"\alpha", r"\emph{", r"\text{", r"\'", "^^5c"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_latex_is_balanced_and_runs_no_command_of_the_text(text):
    latex, depth = to_latex(text), 0
    for character in latex:
        depth += (character == "{") - (character == "}")
        assert depth >= 0
    assert depth == 0
    assert "input" not in re.findall(r"\\([A-Za-z]+|.)", latex)
    bare = re.sub(r"\\.", "", latex)
    assert bare.count("$") % 2 == 0
    assert not re.search(r"[%&#]|\^\^", bare)
    assert not re.search(r"[_^]", "".join(bare.split("$")[::2]))


@given(st.lists(st.text("=+-@'\",;\t\r\n a", max_size=5), min_size=2, max_size=2))
def test_csv_agrees_with_the_csv_module_and_holds_no_formula(texts):
    title, label = texts
    heading = Heading("T", 1, ["title", "labels"], [label], {}, None)
    file = io.StringIO(newline="")
    row = {"title": title, "url": None, "labels": {label: 0.5}}
    FORMATS["csv"].write(iter([row]), heading, file)
    header, cells = csv.reader(io.StringIO(file.getvalue(), newline=""), strict=True)
    assert header == ["title", f"label:{label}", f"decision:{label}"]
    assert cells in ([title, "0.5", ""], [f"'{title}", "0.5", ""])
    assert not cells[0].lstrip().startswith(tuple("=+-@"))


def test_parquet_in_many_groups_and_empty_sets(library, themes, monkeypatch):
    monkeypatch.setattr("litsieve.reporting.export.parquet._BATCH_ROWS", 2)
    monkeypatch.setattr("litsieve.reporting.export.parquet._BATCHES_PER_GROUP", 2)
    assert pq.read_table(io.BytesIO(written(themes, "parquet"))).to_pylist() == list(themes)
    empty = themes - themes
    assert pq.read_table(io.BytesIO(written(empty, "parquet"))).num_rows == 0
    assert b"0 papers" in written(empty, "markdown")
    with pytest.raises(litsieve.InputError, match="not text"):
        themes.export(io.StringIO(), "parquet")


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def failing():
        yield paper(1, doi=None, url=None)
        raise litsieve.ServiceError

    path = tmp_path / "old.bib"
    path.write_text("old")
    heading = Heading("T", 2, COMMON, [], {}, None)
    with pytest.raises(litsieve.ServiceError):
        FORMATS["bibtex"].write(failing(), heading, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_the_command_takes_the_format_from_the_suffix(library, load, tmp_path):
    load(PAPERS)
    result = run("export", "corpus", "-o", tmp_path / "list.MD", "--title", "Sieves", "--json")
    assert json.loads(result.stdout)["count"] == len(PAPERS)
    assert (tmp_path / "list.MD").read_text("utf-8").startswith("# Sieves\n")
    assert "Unknown format" in run("export", "corpus", "-o", tmp_path / "a.xlsx", expect=1).stderr

"""CSV, RIS, BibTeX and lists of ids."""

import csv
import io
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litsieve.corpus.readers import read_file
from litsieve.corpus.record import Record, Refusal
from litsieve.errors import InputError

PAPER = Record(
    title="Otters, “naïve” and not",
    abstract="They beat arXiv:2001.00001 by 5%.",
    arxiv_id="2401.00010",
    doi="10.1000/a_b",
    authors=["Zoë Ash", "Bo Elm"],
    submitted=date(2024, 1, 1),
)
CSV = """Key,Publication Year,Author,Title,DOI,Abstract Note,Extra
K1,2024,"Ash, Zoë; Elm, Bo","Otters, “naïve” and not",10.1000/A_b,\
They beat arXiv:2001.00001 by 5%.,arXiv: 2401.00010
"""
RIS = """TY  - JOUR
ID  - K1
T1  - Otters, “naïve”
and not
AU  - Ash, Zoë
AU  - Elm, Bo
PY  - 2024///
N2  - They beat arXiv:2001.00001 by 5%.
DO  - https://doi.org/10.1000/a_b
L1  - https://arxiv.org/pdf/2401.00010v2.pdf
ER  -
"""
BIBTEX = r"""@string{animal = "Otters"}
% @article{gone, title = {Commented out}}
@article{K1,
  Title = animal # {, “na{\"\i}ve” \emph{and} {not}}, % a remark
  author = "Ash, Zo{\"e} and
            Bo Elm and others",
  journal = {arXiv preprint arXiv:2401.00010},
  abstract = {They beat arXiv:2001.00001 by 5%.},
  doi = {10.1000/a\_b},
  year = 2024
}
"""
SAMPLES = {"a.csv": CSV, "a.ris": RIS, "a.bib": BIBTEX}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")

    def read(content, name="a.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_file(folder / name).records)

    return read


def placeless(records):
    return [replace(record, where="") for record in records]


def summary(outcomes):
    """Each record's title or id, and each refusal's place."""
    return [
        item.where if isinstance(item, Refusal) else item.title or item.arxiv_id or item.doi
        for item in outcomes
    ]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\r"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")],
)
def test_every_format_and_encoding_gives_the_same_paper(read, name, encoding, line_end):
    content = SAMPLES[name].replace("\n", line_end).encode(encoding)
    assert placeless(read(content, name)) == [PAPER]
    assert placeless(read(content, "no-telling.txt")) == [PAPER]


@pytest.mark.parametrize(
    "text",
    [
        "id;title\n7;A, b\n",
        "ID \t TITLE\n7\tA, b\t\n",
        "sep=|\nid|title\n7|A, b\n",
        'Title,My review\n\nid,title,\n,,\n7, "A, b",\n  \n',
        'id,title\n7,"A,\n b"\nid,title\n',
        'record_id,Primary_Title,abstract\n7,"<i>A</i>,&nbsp;b",[No abstract available]\n',
        'UT\tTI\tAB\n7\t"A," b\n',
    ],
)
def test_tables_as_people_save_them(read, text):
    assert placeless(read(text)) == [Record(title="A, b", source_id="7")]


def test_own_export(read):
    (paper,) = read(
        "id,title,abstract,authors,categories,submitted\n"
        "arXiv:2401.00010,'=1 is a title,'Tis so,Zoë Ash; Bo Elm,cs.NA; cs.CL,2024-01-08\n"
    )
    assert (paper.arxiv_id, paper.source_id) == ("2401.00010", None)
    assert (paper.title, paper.abstract) == ("=1 is a title", "'Tis so")
    assert (paper.authors, paper.categories) == (["Zoë Ash", "Bo Elm"], ["math.NA", "cs.CL"])
    assert paper.announced == date(2024, 1, 9)


def test_ids_that_a_spreadsheet_has_cut(read):
    ids = ["2401.0001", "704.001", "2401,1", '="2401.00010"', "2401.10", "arXiv:2401.0001"]
    outcomes = read("id;title\n" + "".join(f"{text};A\n" for text in ids))
    restored = ["2401.00010", "0704.0010", "2401.10000", "2401.00010"]
    assert [paper.arxiv_id for paper in outcomes[:4]] == restored
    assert all("too few digits" in refusal.reason for refusal in outcomes[4:])


def test_bad_rows_take_no_others_with_them(read):
    text = 'id,title\n1,"Open\n2,B\n3,C, with a comma\n4,"D"\n5,\n6,F\n7,"Cut'
    assert summary(read(text)) == ["line 2", "B", "line 4", "D", "line 6", "F", "line 8"]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *[
            (text, date(2024, 1, 31))
            for text in (
                *("2024/1/31", "31/01/2024", "1/31/24", "31.01.2024", "20240131", "45322"),
                *("31 Jan 2024", "January 31, 2024", "31-Jan-24", "2024-01-31T23:00:00-05:00"),
            )
        ],
        *[(text, date(2024, 5, 1)) for text in ("2024-05", "May 2024", "May-24", "05/2024")],
        *[(text, date(2024, 1, 1)) for text in ("2024.0", "2024-00-00", "Spring 2024")],
        ("n.d.", None),
    ],
)
def test_date_spellings(read, text, day):
    assert read(f"title;date\nA;{text}\n")[0].submitted == day


def test_the_order_of_day_and_month_comes_from_the_whole_column(read):
    text = "title,date\nA,01/02/2024\n"
    assert read(text + "B,13/02/2024")[0].submitted == date(2024, 2, 1)
    assert read(text + "B,02/13/2024")[0].submitted == date(2024, 1, 2)
    with pytest.raises(InputError, match=r"'01/02/2024' in line 2.*YYYY-MM-DD"):
        read(text)


def test_an_impossible_date_is_refused(read):
    assert "'2024-02-30' is not a date" in read("title,date\nA,2024-02-30")[0].reason


def test_a_journals_date_gives_no_announcement(read):
    rows = "title,date,url\nA,2024-01-08,arxiv.org/abs/2401.00010\nB,2024-09-09,arXiv:2401.00020"
    assert [paper.announced for paper in read(rows)] == [date(2024, 1, 9), None]


def test_ris_records_without_their_closing_line(read):
    text = "TY  - JOUR\nTI  - A\nTY  - JOUR\nER  -\n\nTY - JOUR\nTI - C\nER -\nTY  - JOUR\nTI  - Cu"
    assert summary(read(text, "a.ris")) == ["A", "line 3", "C", "line 9"]


def test_medline(read):
    entry = (
        "PMID- 12\nDP  - 2024 Mar 5\nTI  - Otters and\n      IL - 6.\nLID - S01 [pii]\n"
        "LID - 10.1000/a [doi]\nFAU - Ash, Zoë\nAU  - Ash Z\n\n"
    )
    paper, _ = read(entry * 2, "a.nbib")
    assert (paper.title, paper.source_id, paper.doi) == ("Otters and IL - 6.", "12", "10.1000/a")
    assert (paper.authors, paper.submitted) == (["Zoë Ash"], date(2024, 3, 5))


def test_bibtex_mistakes_cost_one_entry_each(read):
    text = r"""@misc{a, title = {A {$x_{1}$} \& {\textless}\textalpha}}
@misc{a, title = {Same key}}
@misc{c, title = {Unclosed,
@misc{d, title = {No comma} year = 2020}
misc{e,
  title = {No at sign}}
@misc(f, title = "F")
"""
    expected = ["A $x_{1}$ & <α", "Same key", "line 3", "line 4", "line 5", "F"]
    assert summary(read(text, "a.bib")) == expected


@pytest.mark.parametrize(
    ("fields", "arxiv_id"),
    [
        ("eprint = {2401.00010}", "2401.00010"),
        ("journal = {CoRR}, volume = {abs/2401.00010}", "2401.00010"),
        ("journal = {arXiv}, volume = {2401.00010}", "2401.00010"),
        (r"howpublished = {\url{https://arxiv.org/abs/cs/0101001}}", "cs/0101001"),
        ("doi = {10.48550/arXiv.2401.00010}", "2401.00010"),
        ("note = {Extends arXiv:2401.00010}, abstract = {arXiv:2401.00020}", None),
        ("journal = {Corrosion}, pages = {1101.1109}", None),
    ],
)
def test_where_bibtex_hides_ids(read, fields, arxiv_id):
    (paper,) = read(f"@misc{{key, title = {{A}}, {fields}}}", "a.bib")
    assert (paper.arxiv_id, paper.doi, paper.source_id) == (arxiv_id, None, None)


def test_list_of_ids(read):
    text = """2401.00010, arXiv:2401.00020v2  # to read
# arXiv
- [Otters](https://arxiv.org/abs/cs/0101001).
https://doi.org/10.1000/A(1)

2401.0003
https://example.org/otters
"""
    expected = ["2401.00010", "2401.00020", "cs/0101001", "10.1000/a(1)", "line 6", "line 7"]
    assert summary(read(text, "a.txt")) == expected
    assert summary(read("2401.00010\n2401.00020\n", "a.csv")) == expected[:2]
    assert summary(read("DOI\n10.1000/a\n", "a.txt")) == ["10.1000/a"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b" \n", "is empty"),
        ("a.csv", b"name,year\nSome otters,2024\n", "no title or id column"),
        ("a.csv", b"id,name\n1,Otters\n", "no title column"),
        ("a.xlsx", b"PK\x03\x04", "save the sheet as CSV"),
        ("a.txt", b"Dear diary", "format is unknown"),
        ("a.txt", bytes(100), "binary"),
        ("a.json", b'[{"title": "A"}]', "one paper a line"),
        ("a.parquet", b"PAR1 and no more", "not a whole Parquet file"),
    ],
)
def test_unreadable_files(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(content, name)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_file(tmp_path / "a.csv")
    with pytest.raises(InputError, match="folder"):
        read_file(tmp_path)


def test_importing_the_package_loads_no_formats_library():
    heavy = {"pyarrow", "numpy", "lxml", "bibtexparser", "pylatexenc", "orjson", "ftfy"}
    code = f"import sys, litsieve.corpus.readers; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


TITLE = st.text('abé风 ,;\t\n"', max_size=12).map("T{}".format)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(TITLE, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_written_table_reads_back(read, titles, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "title"), *enumerate(titles)])
    assert summary(read(text.getvalue())) == [" ".join(title.split()) for title in titles]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(list(SAMPLES)),
    st.integers(0, 300),
    st.integers(0, 30),
    st.binary(max_size=4) | st.text('{}"\\$@,;\n-/019', max_size=4).map(str.encode),
)
def test_damage_never_crashes_or_loses_the_paper_in_silence(read, name, start, length, patch):
    content = SAMPLES[name].encode()
    try:
        outcomes = read(content[:start] + patch + content[start + length :], name)
    except InputError:
        return
    # Damage that joins the row to the header, or the entry to a comment, leaves nothing to report.
    assert outcomes or start < 90
    assert all("\0" not in text for text in summary(outcomes))

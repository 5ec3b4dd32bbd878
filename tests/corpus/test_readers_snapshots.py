"""Parquet and JSON lines."""

import gzip
import json
from datetime import UTC, date, datetime

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litsieve.corpus.readers import json_lines, read_file
from litsieve.corpus.record import Authority, Record, Refusal
from litsieve.errors import InputError

MODEL = {"embedding_model": "tiny"}
FULL_ROW = {
    "id": "2401.00010",
    "title": 'G\\"odel\n  again',
    "abstract": "Otters\0 count.",
    "authors": ["Zoë Ash", None, " Bo  Elm"],
    "categories": ["cs.NA", "math.NA"],
    "submitted": "2024-01-08",
    "doi": "",
    "comments": None,
    "journal_ref": "J. Otters 1",
    "withdrawn": False,
    "announced": "2024-01-11",
    "modified": "2025-03-10",
    "authority": 2,
}
KAGGLE_ROW = {
    "id": "cs/0101001",
    "submitter": None,
    "authors": 'Zo\\"e Ash and Bo Elm',
    "title": "Otters",
    "comments": None,
    "journal-ref": "J. Otters 1",
    "doi": None,
    "categories": "cmp-lg cs.CL cs.AI",
    "versions": [
        {"version": "v1", "created": "Mon, 8 Jan 2001 20:00:00 GMT"},
        {"version": "v2", "created": "Tue, 8 Jan 2002 20:00:00 GMT"},
    ],
    "update_date": "2008-11-26",
}


@pytest.fixture
def parquet(tmp_path):
    def read(columns, metadata=None):
        pq.write_table(pa.table(columns, metadata=metadata), tmp_path / "papers.parquet")
        return read_file(tmp_path / "papers.parquet")

    return read


@pytest.fixture(scope="module")
def jsonl(tmp_path_factory):
    path = tmp_path_factory.mktemp("jsonl") / "papers.json"

    def read(*lines, encoding="utf-8", pack=bytes):
        texts = (x if isinstance(x, str) else json.dumps(x, ensure_ascii=False) for x in lines)
        path.write_bytes(pack("\n".join(texts).encode(encoding)))
        return list(read_file(path).records)

    return read


def test_both_formats_share_the_layout(parquet, jsonl):
    expected = Record(
        title='G\\"odel again',
        abstract="Otters count.",
        arxiv_id="2401.00010",
        doi="",
        authors=["Zoë Ash", "Bo Elm"],
        categories=["math.NA"],
        submitted=date(2024, 1, 8),
        announced=date(2024, 1, 11),
        modified=date(2025, 3, 10),
        journal_ref="J. Otters 1",
        withdrawn=False,
        authority=Authority.ARXIV,
        where="row 1",
    )
    source = parquet({name: [value] for name, value in FULL_ROW.items()}, {"coverage": "x"})
    assert (source.total, source.embedding_model, source.metadata) == (1, None, {"coverage": "x"})
    assert list(source.records) == [expected]
    expected.where = "line 1"
    assert jsonl(FULL_ROW) == [expected]


def test_integer_ids_timestamps_and_text_authors(parquet):
    moments = pa.array([datetime(2024, 1, 8, 20, tzinfo=UTC), None], pa.timestamp("ns", "UTC"))
    columns = {"id": [0, 1], "title": ["A", None], "submitted": moments, "authors": ["A B; C", ""]}
    paper, refusal = parquet(columns).records
    assert (paper.source_id, paper.submitted, paper.announced) == ("0", date(2024, 1, 8), None)
    assert (paper.authors, paper.authority) == (["A B", "C"], Authority.SNAPSHOT)
    assert refusal == Refusal("row 2", "it has no title, arXiv id or DOI")


def test_announcement_is_derived_only_from_a_known_day(jsonl):
    paper = {"id": "2401.00010", "title": "A"}
    day, month, stored_month = jsonl(
        paper | {"submitted": "2024-01-08"},
        paper | {"submitted": "2024-01"},
        paper | {"submitted": "2024-01-01", "announced": None},
    )
    assert day.announced == date(2024, 1, 9)
    assert month.announced is stored_month.announced is None


@pytest.mark.parametrize(
    ("embeddings", "kind", "first"),
    [
        ([[0.1, -0.5], None, [0, 0], [float("nan"), 1]], pa.list_(pa.float32()), [25, -127]),
        ([[3, -4], None, [0, 0], []], pa.large_list(pa.int64()), [3, -4]),
        ([[3, -4], None, [0, 0], None], pa.list_(pa.int8(), 2), [3, -4]),
    ],
)
def test_vectors(parquet, embeddings, kind, first):
    columns = {"id": list("abcd"), "title": list("ABCD")}
    source = parquet(columns | {"embedding": pa.array(embeddings[::-1], kind)}, MODEL)
    assert (source.embedding_model, source.metadata) == ("tiny", {})
    assert [paper.vector for paper in source.records] == [None] * 3 + [np.int8(first).tobytes()]


def test_vectors_stay_with_their_rows_across_batches(parquet):
    rows = range(2500)
    embeddings = pa.array([[1, row % 100] for row in rows], pa.list_(pa.int8(), 2))
    source = parquet({"id": rows, "title": ["A"] * len(rows), "embedding": embeddings}, MODEL)
    assert [paper.vector[1] for paper in source.records] == [row % 100 for row in rows]


@pytest.mark.parametrize(
    ("columns", "metadata", "cause"),
    [
        ({"title": ["A"], "embedding": [[1.0]]}, None, "embedding_model"),
        ({"title": ["A", "B"], "embedding": [[1.0], [1.0, 2.0]]}, MODEL, "row 2 has 2 values"),
        ({"title": ["A"], "embedding": ["[1]"]}, MODEL, "holds string"),
        ({"name": ["A"]}, None, "no 'title' or 'id' column"),
    ],
)
def test_unusable_parquet(parquet, columns, metadata, cause):
    with pytest.raises(InputError, match=rf"papers\.parquet.*{cause}"):
        list(parquet(columns, metadata).records)


def test_kaggle(jsonl):
    early = KAGGLE_ROW | {"versions": ["v1"], "versions_dates": ["Mon, 8 Jan 2001 20:00:00 GMT"]}
    for paper in jsonl(KAGGLE_ROW, early, pack=gzip.compress):
        assert (paper.arxiv_id, paper.authority) == ("cs/0101001", Authority.ARXIV)
        assert (paper.authors, paper.categories) == (["Zoë Ash", "Bo Elm"], ["cs.CL", "cs.AI"])
        assert (paper.submitted, paper.announced) == (date(2001, 1, 8), date(2001, 1, 10))
        assert (paper.doi, paper.comments, paper.journal_ref) == ("", "", "J. Otters 1")
        assert (paper.modified, paper.withdrawn) == (date(2008, 11, 26), None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_json_encodings(jsonl, encoding):
    assert jsonl(FULL_ROW, FULL_ROW, encoding=encoding) == jsonl(FULL_ROW, FULL_ROW)


def test_bad_lines_are_refused_one_by_one(jsonl, monkeypatch):
    monkeypatch.setattr(json_lines, "MAX_LINE", 8000)
    good = {"id": "a", "title": "A"}
    too_long = [good | {"title": "x" * 6000}, good | {"abstract": "x" * 20_000}]
    outcomes = jsonl(good, "", '{"id": ', "[1]", *too_long, good | {"title": ["A"]}, good)
    refused = [outcome.where for outcome in outcomes if isinstance(outcome, Refusal)]
    assert refused == [f"line {number}" for number in range(3, 8)]
    assert outcomes[-1].where == "line 8"


def test_what_pythons_json_writer_lets_through(jsonl):
    (paper,) = jsonl(json.dumps({"title": "A\ud83d", "abstract": float("nan")}))
    assert (paper.title, paper.abstract) == ("A", "")


def test_cut_off_gzip(jsonl):
    with pytest.raises(InputError, match="gzip data is cut off"):
        jsonl(*[KAGGLE_ROW] * 100, pack=lambda content: gzip.compress(content)[:-10])


SCALAR = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([FULL_ROW, KAGGLE_ROW]), st.data())
def test_any_value_gives_a_clean_record_or_a_refusal(jsonl, row, data):
    change = {data.draw(st.sampled_from(list(row))): data.draw(SCALAR | st.lists(SCALAR))}
    (outcome,) = jsonl(json.dumps(row | change))
    if isinstance(outcome, Record):
        texts = [outcome.title, outcome.abstract, *outcome.authors, *outcome.categories]
        assert b"\0" not in "".join(texts).encode()
        assert all(text == " ".join(text.split()) for text in texts)

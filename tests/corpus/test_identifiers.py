import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litsieve.corpus.identifiers import (
    canonical_id,
    find_arxiv_id,
    find_doi,
    parse_arxiv_id,
    restore_arxiv_id,
)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("arXiv:2401.00010v2 [cs.CL]", "2401.00010"),
        ("https://arxiv.org/pdf/2401.00010v1.pdf", "2401.00010"),
        ("https://doi.org/10.48550/ARXIV.2401.00010", "2401.00010"),
        ("oai:arXiv.org:solv-int/9901001", "solv-int/9901001"),
        ("math.GT/0309001v3", "math/0309001"),
        ("https://doi.org/10.1000%2FAbC", "10.1000/abc"),
        (" Report/2001001 ", "Report/2001001"),
    ],
)
def test_canonical_id(text, canonical):
    assert canonical_id(text) == canonical


@pytest.mark.parametrize(
    "text",
    [
        "arXiv preprint arXiv:2401.00010",
        "arXiv: 2401.00010",
        "CoRR, abs/2401.00010",
        "2024arXiv240100010V",
        "ZSCC: 0000012 arXiv: 2401.00010",
        "Read twice\narXiv:2401.00010 [cs]",
        "Available at https://export.arxiv.org/abs/2401.00010v2.",
        "https://example.org/a; https://arxiv.org/pdf/2401.00010.pdf",
        "https://huggingface.co/papers/2401.00010",
        "_eprint: 2401.00010",
    ],
)
def test_finds_a_papers_own_id(text):
    assert find_arxiv_id(text) == "2401.00010"


@pytest.mark.parametrize(
    "text",
    [
        "Extends arXiv:2401.00010",
        "arXiv admin note: text overlap with arXiv:2401.00010",
        "Comment: 9 pages, see https://arxiv.org/abs/2401.00010",
        "https://example.org/doi/abs/10.1145/2401.00010",
        "https://example.org/abs/2401.00010",
        "2401.00010",
    ],
)
def test_passes_over_mentions_and_look_alikes(text):
    assert find_arxiv_id(text) is None


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("10.1000/A, 10.1000/b", "10.1000/a"),
        ("10.1000/(SICI)1<2::A>3.0.CO;2-X", "10.1000/(sici)1<2::a>3.0.co;2-x"),
        ("https://example.org/doi/full/10.1000/a.1?x=1", "10.1000/a.1"),
        ("10.48550/arXiv.2401.00010", None),
    ],
)
def test_find_doi(text, doi):
    assert find_doi(text) == doi


@settings(derandomize=True, max_examples=100)
@given(st.integers(8, 40), st.integers(1, 12), st.integers(1, 9999))
def test_an_id_survives_being_a_number(year, month, serial):
    arxiv_id = f"{year:02}{month:02}.{serial:0{5 if year >= 15 else 4}}"
    assert parse_arxiv_id(f"arXiv:{arxiv_id}v1") == arxiv_id
    assert restore_arxiv_id(str(float(arxiv_id))) == arxiv_id


@pytest.mark.parametrize("number", ["2401.10", "2413.1", "101.5", "2401", "1201.12345"])
def test_other_numbers_are_not_restored(number):
    assert restore_arxiv_id(number) is None

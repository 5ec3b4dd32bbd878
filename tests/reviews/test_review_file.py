from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsieve import InputError
from litsieve.reviews.review_file import parse_review, read_review
from litsieve.settings import CONFIGS

START = """name: r
sets:
  words: {keyword: [sieve]}
  kept: {screen: words, include: On sieves}
  themes: {classify: kept, labels: {nets: On nets}}
"""
MISTAKES = {
    "  x: {keywrod: [a]}": "Unknown operation 'keywrod'. Did you mean 'keyword'?",
    "  x: {k: 5, semantik: a}": "Did you mean 'semantic'?",
    "  x: {keyword: [a], whithin: words}": "Unknown key 'whithin'. Did you mean 'within'?",
    "  x: {filter: words, keyword: [a]}": "Did you mean 'keywords'?",
    "  x: {union: [words, kep]}": "There is no set 'kep'. Did you mean 'kept'?",
    "  x: {keyword: [a], within: corpsu}": "Did you mean 'corpus'?",
    "  x: {union: [words, x]}": "cycle, each needing the next: x -> x",
    "  x: {keyword: [a], semantic: b}": "one operation",
    "  x: {filter: words, since: 2024-02-30}": "'2024-02-30' is not a date",
    "  x: {filter: words, since: 01/02/2024}": "is not a date",
    "  x: {filter: words, since: 2025, until: 2024}": "is after until",
    "  x: {filter: 'day:2026-13-01'}": "no valid date",
    "  x: {filter: words, categories: [cs.CLL]}": "Did you mean 'cs.CL'?",
    "  x: {filter: words, has: [cod]}": "Did you mean 'code'?",
    "  x: {filter: words, similar_to: a}": "needs min_similarity",
    "  x: {filter: words, min_similarity: 0.4}": "needs similar_to",
    "  x: {keyword: [a, '']}": "A phrase is empty",
    "  x: {keyword: ['--']}": "has no words",
    "  x: {keyword: []}": "'keyword' is empty",
    "  x: {keyword: }": "'keyword' is empty",
    "  x: {semantic: a, k: 0}": "from 1 up",
    "  x: {semantic: a, method: exakt}": "Did you mean 'exact'?",
    "  x: {semantic: nets, sieves and ropes}": "put that text in quotes",
    "  x: {classify: kept, labels: {a: On nets, ropes and knots}}": "put that text in quotes",
    "  x: {keyword: 'nets, ropes'}": "Write a list: [nets, ropes]",
    "  x: {screen: words}": "'include' is missing",
    "  x: {screen: words, include: a, threshold: 20}": "less than or equal to 1",
    "  x: {screen: words, include: a, threshold: nan}": "threshold",
    "  x: {status: borderlin, of: kept}": "Did you mean 'borderline'?",
    "  x: {status: excluded, of: words}": "status needs a screen",
    "  x: {label: net, of: themes}": "Did you mean 'nets'?",
    "  x: {label: nets, of: kept}": "label needs a classify set",
    "  x: {file: a.bib}": "Pasted YAML cannot name a file",
    "  x: sieve": "needs an operation",
    "  words: {keyword: [b]}": "already defined on line 3",
    "  corpus: {keyword: [b]}": "Choose another name",
    "  a/b: {keyword: [b]}": "cannot be a name",
    "  x: {keyword: [a}": "not valid YAML",
    "  x: &loop [*loop]": "more than 20 levels",
    "knwon: [2305.10250]": "Did you mean 'known'?",
    "judge: systemon": "Did you mean 'systemone'?",
    "judge: {name: systemone, modle: a}": "Did you mean 'model'?",
}


@pytest.mark.parametrize(("line", "message"), MISTAKES.items())
def test_a_mistake_is_named_with_its_line(line, message):
    with pytest.raises(InputError) as raised:
        parse_review(f"{START}{line}\n", "r.yaml")
    assert str(raised.value).startswith("r.yaml, line 6: ")
    assert message in str(raised.value)


def test_the_line_is_the_items_own():
    with pytest.raises(InputError, match="line 9: set 'x': A phrase is empty"):
        parse_review(f"{START}  x:\n    keyword:\n      - a\n      -\n      - b\n")


def test_values_stay_as_typed():
    review = parse_review(
        "name: 2024\nknown: [2305.10250, arXiv:0704.0010v2]\n"
        "sets: {a: {papers: [2502.12110]}, b: {keyword: [no, null, 1.10]}}"
    )
    assert (review.name, review.known) == ("2024", ["2305.10250", "0704.0010"])
    assert review.sets["a"].papers == ["2502.12110"]
    assert review.sets["b"].keyword == ["no", "null", "1.10"]


@pytest.mark.parametrize("typed", ["2024/1/31", "31.01.2024", "1/31/2024", "31 Jan 2024"])
def test_a_date_in_any_plain_spelling(typed):
    review = parse_review(f"name: r\nsets: {{a: {{filter: corpus, until: {typed}}}}}")
    assert str(review.sets["a"].until) == "2024-01-31"


def test_order_in_the_file_does_not_matter():
    review = parse_review("name: r\nsets: {c: {union: [a, b]}, b: {filter: a}, a: {keyword: x}}")
    assert list(review.waves()) == [["a"], ["b"], ["c"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "r.yaml").write_bytes(
        "name: r\r\nsets:\r\n  a: {keyword: naïve}\r\n".encode(encoding)
    )
    assert read_review(tmp_path / "r.yaml").sets["a"].keyword == ["naïve"]


def test_limits():
    with pytest.raises(InputError, match="the limit is 500"):
        parse_review(f"name: r\nsets: {{a: {{keyword: [{'x, ' * 501}]}}}}")
    with pytest.raises(InputError, match="over 2 MB"):
        parse_review("#" * 3_000_000)
    with pytest.raises(InputError, match="20"):
        parse_review("[" * 5_000)


def test_the_shipped_reviews_are_valid():
    example = read_review(CONFIGS / "reviews/agent-memory.yaml")
    operations = [operation.name() for operation in example.sets.values()]
    assert (operations.count("keyword"), operations.count("semantic")) == (6, 5)


@given(st.integers(0, len(START)), st.integers(0, 12), st.text("{}[]:,-'\"\n a1*&#?", max_size=5))
def test_no_slip_of_the_hand_ends_in_a_traceback(position, length, typed):
    source = START[:position] + typed + START[position + length :]
    try:
        assert parse_review(source, "r.yaml", Path()).sets
    except InputError as error:
        assert str(error).startswith("r.yaml, line ")

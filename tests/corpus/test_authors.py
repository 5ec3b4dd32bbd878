import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litsieve.corpus.authors import split_authors, split_exported_authors
from litsieve.corpus.tex import decode_accents


@pytest.mark.parametrize(
    ("typed", "decoded"),
    [
        (r"Bal\'azs {\"o} \c{c} \v s {\o} \'{\i} \H{o} {\'{e}} \ss", "Balázs ö ç š ø í ő é ß"),
        (r"Bj\o rn Mart\'\i n, Pawe\l Nowak and \L{}ukasz", "Bjørn Martín, Paweł Nowak and Łukasz"),
        (r"Z\\\"oe S{\\o}ren Fran\\c{c}a", "Zöe Søren França"),
        (r"\emph{\'e} costs \$5, \'e \$6", r"\emph{é} costs \$5, é \$6"),
        (r"Erd\H{o}s and $\O(n) \v x$", r"Erdős and $\O(n) \v x$"),
    ],
)
def test_accents(typed, decoded):
    assert decode_accents(typed) == decoded


@pytest.mark.parametrize("text", [r"\label{a} \url{b} \beta \item", r"\(\L^2\)", r"a \\ b", "\\"])
def test_other_markup_stays(text):
    assert decode_accents(text) == text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A. Ash, Bo Birch, and Cy Rowland", ["A. Ash", "Bo Birch", "Cy Rowland"]),
        ("A. Ash (1 and 2), B. Elm (2) ((1) Here, (2) There)", ["A. Ash", "B. Elm"]),
        ("Al Ash, Jr. and Wei (Will) Elm III", ["Al Ash Jr.", "Wei Elm III"]),
        ("Oak Collaboration: A. Ash, et al.", ["Oak Collaboration", "A. Ash"]),
        ("A. Ash, for the Oak Team", ["A. Ash", "Oak Team"]),
        ("Sudha, andrea Elm (Unclosed, Inc", ["Sudha", "andrea Elm"]),
        ("", []),
    ],
)
def test_arxiv_strings(text, names):
    assert split_authors(text) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ash, Al B; Elm, Bo; ", ["Al B Ash", "Bo Elm"]),
        ("Ash, Al (5897); Elm, Jr., Bo (571)", ["Al Ash", "Bo Elm Jr."]),
        ("Ash, Al and van Elm, Bo", ["Al Ash", "Bo van Elm"]),
        ("Al Ash, Bo Elm", ["Al Ash", "Bo Elm"]),
        ("Ash, A., Elm, B. C., & Oak, D.", ["A. Ash", "B. C. Elm", "D. Oak"]),
        ("Ash A, Elm BC.", ["Ash A", "Elm BC."]),
        ("da Ash, M. P.", ["M. P. da Ash"]),
        ("Al Ash, Jr.", ["Al Ash Jr."]),
    ],
)
def test_exported_strings(text, names):
    assert split_exported_authors(text) == names


NAME = st.builds(
    "{} {}".format,
    st.sampled_from(["Zoë", "J.-P.", "Anand", "A. B."]),
    st.sampled_from(["Rand", "van der Elm", "O'Ash", "Oak Jr.", "李"]),
)


@settings(derandomize=True, max_examples=50)
@given(st.lists(NAME, min_size=1, max_size=5), st.sampled_from([", ", " and ", ", and ", "; "]))
def test_joined_names_come_back(names, separator):
    assert split_authors(separator.join(names)) == names
    assert split_exported_authors(separator.join(names)) == names

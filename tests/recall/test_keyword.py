import random
import re
from collections import Counter
from datetime import date

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import litsieve
from litsieve.corpus.folding import fold
from litsieve.recall import segments
from litsieve.recall.fragments import KEY_BITS, Lookup
from litsieve.recall.keyword import match_phrases
from litsieve.recall.keyword_index import index_texts
from litsieve.recall.phrases import parse_phrase
from support import ids, paper, spoil

TITLES = [
    "Chain-of-Thought prompting",
    "A GUI agent",
    "Guided search",
    "Episodic memories",
    "An episodic memory",
    "Memorising digits",
    'Schr\\"odinger bridges',
    "Naïve Bayes",
    "\\textbf{C}ontrastive \\emph{learning} with $k$-means",
    "Faster C++17 builds",
    "C# and F#",
    "Plain C code",
    "PointNet++ revisited",
    "Bounding boxes",
    "Cutting planes",
    "$\\alpha$-fairness",
    "100% sure_ly a\\b",
    "深度学习方法",
]
RULES = {
    "chain of thought": [0],
    "GUI": [1],
    "guis": [1],
    "gui*": [1, 2],
    "episodic memory": [3, 4],
    "EPISODIC  memories": [3, 4],
    "memor*": [3, 4, 5],
    "schrödinger bridge": [6],
    "schrodinger": [6],
    "naive bayes": [7],
    "contrastive learning with k means": [8],
    "emph": [],
    "C++": [9],
    "c#": [10],
    "C": [11],
    "pointnet": [12],
    "bounding box": [13],
    "plan": [],
    "plane": [14],
    "α-fairness": [15],
    "学习": [17],
    "thought chain": [],
    "prompting shared": [],
    "'; DROP TABLE papers --": [],
}


def test_the_keyword_rules(library, load):
    load([paper(n, title, "Shared abstract.") for n, title in enumerate(TITLES)])
    found = {phrase: [int(id[5:]) for id in ids(library.keyword(phrase))] for phrase in RULES}
    assert found == RULES


def test_a_literal_is_a_plain_substring(library, load):
    load([paper(n, title) for n, title in enumerate(TITLES)])
    expected = {"gui": 2, "chain of": 0, "%": 1, "e_l": 1, "_": 1, "a\\b": 1, "NAÏVE": 1, "'": 0}
    assert {text: len(library.keyword(text, literal=True)) for text in expected} == expected


@pytest.mark.parametrize("phrase", ["", "  ", "?!", "*", "mem* agents", "*tion"])
def test_a_phrase_that_could_only_mislead_is_refused(library, load, phrase):
    load([paper(1)])
    with pytest.raises(litsieve.InputError):
        library.keyword(phrase)


def plain_scan(text, phrase):
    phrase = parse_phrase(phrase)
    last = re.escape(phrase.last) + r"\S*"
    if not phrase.any_ending:
        last = "|".join(map(re.escape, phrase.last_forms()))
    leading = "".join(f"{re.escape(word)} " for word in phrase.leading)
    return bool(re.search(f" {leading}(?:{last}) ", f" {text} "))


WORDS = ["a", "ab", "abs", "abc", "box", "boxes", "fly", "flies", "c++", "я", "z"]
# Around the length up to which the index compares words at once.
WORDS += ["x" * 15, "x" * 16, "x" * 16 + "s", "x" * 17, "x" * 17 + "s"]
_texts = st.lists(st.sampled_from([*WORDS, "|"]), max_size=12).map(" ".join)


@given(
    st.lists(_texts, min_size=1, max_size=8),
    st.lists(st.sampled_from([*WORDS, "absent"]), min_size=1, max_size=4).map(" ".join),
    st.sampled_from(["", "*"]),
)
def test_a_segment_agrees_with_a_plain_scan(texts, words, star):
    numbers = range(len(texts))
    segment = index_texts(numbers, numbers, pa.array([f"{text} |" for text in texts]))
    versions = segment.versions_matching([Lookup(parse_phrase(words + star))]).tolist()
    found = sorted(version >> KEY_BITS for version in versions)
    assert found == [n for n, text in enumerate(texts) if plain_scan(text, words + star)]


@given(
    st.lists(st.lists(st.sampled_from("ab|"), max_size=15).map(" ".join), min_size=1, max_size=5),
    st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=5).map(" ".join), max_size=3),
)
def test_long_and_overlapping_phrases_agree_with_a_plain_scan(texts, phrases):
    numbers = range(len(texts))
    segment = index_texts(numbers, [0] * len(texts), pa.array([f"{text} |" for text in texts]))
    found = segment.versions_matching([Lookup(parse_phrase(phrase)) for phrase in phrases])
    assert found.tolist() == [n for n in numbers if any(plain_scan(texts[n], p) for p in phrases)]


def test_a_count_and_a_spread_agree_with_the_set(library, load):
    fields = [
        {
            "submitted": date(2020 + n % 3, 5, 1),
            "categories": [["cs.AI"], ["cs.DB"], []][n // 2 % 3],
        }
        for n in range(len(TITLES))
    ]
    load([paper(n, title, "Shared.", **fields[n]) for n, title in enumerate(TITLES)])
    recent = library.corpus.filter(since="2021")
    load([paper(1, TITLES[1], "Shared.", submitted=date(2019, 1, 1), categories=["cs.CV"])])
    for within in (recent, library.keyword("memor*", "gui*"), library.corpus):
        rows = list(library.keyword("shared", within=within))
        probe = library.probe_keyword("shared", within=within)
        assert library.count_keyword("shared", within=within) == len(rows) == len(within)
        assert probe.years == Counter(str(row["submitted"].year) for row in rows)
        assert probe.categories == Counter([*row["categories"], "none"][0] for row in rows)


def test_input_past_a_limit_is_refused(library, load):
    load([paper(1)])
    with pytest.raises(litsieve.InputError, match="limit is 500"):
        library.count_keyword([f"word{n}" for n in range(501)])
    for search in (library.probe_keyword, library.probe_semantic):
        with pytest.raises(litsieve.InputError, match="limit is 4,000"):
            search("word " * 900)


@given(st.text(max_size=40) | st.text("ab \\{}$^_+#'\"éα-", max_size=20))
def test_folding_gives_single_spaced_words_and_no_separator(text):
    folded = fold(text)
    assert folded == " ".join(folded.split()) and "|" not in folded


def test_the_index_answers_for_every_moment_of_a_changing_corpus(library, load, monkeypatch):
    monkeypatch.setattr(segments, "SEGMENT_CAPACITY", 25)
    chance, titles, history = random.Random(4), {}, []
    for _ in range(10):
        changed = {n: " ".join(chance.choices(WORDS, k=6)) for n in chance.sample(range(40), 10)}
        load([paper(n, title) for n, title in changed.items()])
        titles |= changed
        history.append((library.corpus.stored.sequence, dict(titles)))
        assert len(library.keyword("ab*")) == sum(plain_scan(t, "ab*") for t in titles.values())
    number_of = dict(enumerate(titles, start=1))
    for sequence, then in history:
        for phrase in ("box", "a fly", "ab a*", "z z z"):
            keys = match_phrases(library.database, [phrase], sequence).tolist()
            expected = sorted(n for n, title in then.items() if plain_scan(title, phrase))
            assert sorted(number_of[key] for key in keys) == expected
    assert len(list((library.settings.home / "fragments").glob("*.segment"))) == 5


@pytest.mark.parametrize("damage", ["delete", "truncate", "empty", "overwrite"])
def test_a_damaged_segment_is_rebuilt(library, load, damage):
    load([paper(n, title) for n, title in enumerate(TITLES)])
    assert len(library.keyword("gui")) == 1
    [path] = (library.settings.home / "fragments").glob("*.segment")
    spoil(path, damage)
    assert len(library.keyword("episodic memory")) == 2

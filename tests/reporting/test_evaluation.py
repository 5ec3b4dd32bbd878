"""Replaying labelled files through a fake remote judge, and through the local one."""

import json
from xml.etree import ElementTree

import pytest

import litsieve
from fakes.systemone import by_last_word
from litsieve.embedding.minilm import MiniLm
from litsieve.library.evaluation import Replay
from support import paper, run

BEES = "Studies bees"
# The fake judge gives 0.93 for the word in a title, 0.5 for it in an abstract, and else 0.04.
TABLE = """title,abstract,included
Bees dance,Waggles.,1
Hives,Where bees live.,1
Pollen,Yellow dust.,1
Spelling bees,A contest.,0
Glaciers,Ice.,0
Violins,Strings.,0
Railways,Tracks.,0
Bread,Dough.,
"""


@pytest.fixture
def remote(library):
    with litsieve.open(judge="systemone") as opened:
        yield opened


@pytest.fixture
def write(tmp_path):
    def write_table(text=TABLE):
        (tmp_path / "$labels$.csv").write_text(text, encoding="utf-8")
        return tmp_path / "$labels$.csv"

    return write_table


def test_an_empty_home_measures_a_judge_and_pays_once(remote, judge, write):
    assert Replay(remote.database, write(), BEES).estimate().papers == 7
    assert not judge.asked
    result = remote.evaluate(write(), BEES)
    assert result.judge.startswith("systemone (jev-")
    assert (result.papers, result.included, result.unlabelled, result.not_judged) == (7, 3, 1, 0)
    assert (result.recall, result.precision, result.metrics.auc) == pytest.approx(
        (2 / 3, 2 / 3, 8 / 12)
    )
    assert [(miss.where, miss.title) for miss in result.missed] == [("line 4", "Pollen")]
    assert remote.evaluate(write(), BEES, threshold=0.6).recall == pytest.approx(1 / 3)

    assert remote.status().papers == 0
    assert len(remote.file(write()).filter().screen(BEES)) == 3
    assert list(judge.asked.values()) == [1] * 8


def test_the_corpus_lends_texts_and_gains_nothing(remote, load, write):
    load([paper(1, "Bees at night", "Owls."), paper(2, "Moths", "No bees.")])
    before = remote.status()
    rows = "id,title,label\n2401.00001,,1\narXiv:2401.00002,Moths,0\n2401.00003,,1\n,Bees,1"
    result = remote.evaluate(write(rows), BEES)
    assert result.probabilities.tolist() == [0.93, 0.5, 0.93]
    assert result.refused == 1
    assert "line 4: it has no title" in result.notes[0]
    assert remote.status() == before
    assert len(remote.keyword("bees")) == len(remote.corpus) == 2


def test_copies_count_once_and_an_inclusion_wins(remote, write):
    result = remote.evaluate(write(f"{TABLE}GLACIERS.,Ice,1\nBread,Dough.,0\n"), BEES)
    assert (result.papers, result.included, result.duplicates, result.unlabelled) == (8, 4, 2, 0)
    assert "1 (line 6 and line 10)" in result.notes[0]


def test_a_paper_without_an_answer_is_not_a_miss(remote, judge, write):
    judge.probability = lambda one, text: 7 if one["title"] == "Pollen" else by_last_word(one, text)
    result = remote.evaluate(write(), BEES)
    assert (result.not_judged, result.recall, result.missed) == (1, 1, [])
    assert "1 of 7 papers got no valid answer, 1 of them included" in result.notes[0]


def test_the_cap_holds(library, judge, write):
    with (
        litsieve.open(judge="systemone", run_cap=0, systemone_price=1) as capped,
        pytest.raises(litsieve.ServiceError, match="cap"),
    ):
        capped.evaluate(write(), BEES)
    assert not judge.asked


@pytest.mark.parametrize(("label", "recall"), [(1, 0.5), (0, None)])
def test_one_class_is_reported_and_drawn(remote, write, tmp_path, label, recall):
    result = remote.evaluate(write(f"title,label\nBees,{label}\nIce,{label}\nOwls,"), BEES)
    assert (result.recall, result.metrics.auc) == (recall, None)
    assert "Blanks count as unlabelled" in result.notes[-1]
    result.plot(tmp_path / "plot.SVG")
    assert ElementTree.parse(tmp_path / "plot.SVG").getroot().tag.endswith("svg")


def test_the_local_judge_embeds_once_whatever_the_corpus(library, load, write, monkeypatch):
    first = library.evaluate(write(), "Studies honey bees.")
    assert first.judge.startswith("local")
    assert first.probabilities[:2].min() > first.probabilities[4:].max()

    load([paper(number, f"Honey bees, part {number}") for number in range(5)])
    monkeypatch.delattr(MiniLm, "embed_papers")
    # Another wording, which the judge reads alike, so that no stored answer is used.
    again = library.evaluate(write(), "Include: Studies honey bees.")
    assert again.probabilities.tolist() == first.probabilities.tolist()
    assert library.status().embedded == 0


def test_the_command(library, write, tmp_path):
    command = ["evaluate", write(), "--include", BEES, "--judge", "systemone"]
    result = json.loads(run(*command, "--json", "--plot", tmp_path / "a.png").stdout)
    assert (result["papers"], result["auc"]) == (7, pytest.approx(8 / 12))
    assert sum(one["papers"] for one in result["reliability"]) == 7
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "0.040  line 4  Pollen" in run(*command).stdout
    assert ".png or .svg" in run(*command, "--plot", "a.jpg", expect=1).stderr

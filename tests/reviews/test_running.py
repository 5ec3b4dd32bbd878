import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import litsieve
from fakes.systemone import failure
from litsieve.recall import exact, keyword
from litsieve.settings import CONFIGS
from support import ids, paper, random_vectors

REVIEW = """name: r
judge: systemone
sets:
  words: {keyword: [sieve]}
  near: {semantic: sieves, k: 10}
  all: {union: [words, near]}
  kept: {screen: all, include: On sieves}
"""
VECTORS = random_vectors(400)


def papers(numbers):
    return [paper(n, f"{'Sieves' if n % 5 == 0 else 'Nets'} {n}") for n in numbers]


@pytest.fixture
def reviews(library, load):
    load(papers(range(100)), VECTORS[:100])
    return library.reviews


def keys(summary):
    return {name: one.key for name, one in summary.sets.items()}


def test_only_what_changed_is_computed(reviews, review_file, judge, monkeypatch):
    first = reviews.run(review_file(REVIEW))
    monkeypatch.setattr(exact.Scan, "shortlists", None)
    monkeypatch.setattr(keyword, "match_phrases", None)
    judge.script = [failure(401)]
    assert reviews.run("r") == first
    second = reviews.run(review_file(REVIEW.replace("On sieves", "On sieves, threshold: 0.01")))
    assert second.version == 2
    assert [keys(first)[name] == key for name, key in keys(second).items()] == [True] * 3 + [False]
    assert second.sets["kept"].count == second.sets["all"].count > first.sets["kept"].count == 20
    renamed = reviews.run(
        review_file(REVIEW.replace("near", "close").replace("name: r", "name: s"))
    )
    assert list(keys(renamed).values()) == list(keys(first).values())


def test_an_update_keeps_the_first_cut(reviews, review_file, library, load):
    reviews.run(review_file(REVIEW))
    before = list(library.set("r/near"))
    load(papers(range(100, 400)), VECTORS[100:])
    reviews.run("r")
    cut = before[-1]["score"]
    above = [row for row in library.semantic("sieves", k=400) if row["score"] >= cut]
    assert list(library.set("r/near")) == above
    assert set(ids(before)) < set(ids(above))
    assert reviews.run("r", recut=True).sets["near"].count == 10


def test_a_cut_made_on_too_few_papers_is_lowered_to_k(library, load, review_file):
    load(papers(range(400)), VECTORS)
    ranked = [int(one[5:]) for one in ids(library.semantic("sieves", k=400))]
    load([paper(n, f"Marked {n}") for n in ranked[:2]], VECTORS[ranked[:2]])
    sets = "{few: {keyword: marked}, near: {semantic: sieves, k: 10, within: few}}"
    assert library.reviews.run(review_file(f"name: r\nsets: {sets}")).sets["near"].count == 2
    load([paper(n, f"Marked {n}") for n in ranked[2:50]], VECTORS[ranked[2:50]])
    assert library.reviews.run("r").sets["near"].count == 10
    assert (
        library.reviews.run(review_file(f"name: r\nsets: {sets} # edited")).sets["near"].count == 10
    )


def test_no_cut_is_kept_from_a_half_embedded_corpus(reviews, load, review_file):
    load(papers(range(100, 400)))
    first = reviews.run(review_file(REVIEW))
    assert "300 of 400 papers were not embedded" in first.notes[0]
    load(papers(range(100, 400)), VECTORS[100:])
    second = reviews.run("r")
    assert (second.sets["near"].count, second.notes) == (10, [])


def test_a_review_keeps_its_judge_until_its_file_says_otherwise(reviews, review_file):
    silent = REVIEW.replace("judge: systemone\n", "")
    with litsieve.open(judge="systemone", typesafe_default_model="jev-1.13.0") as earlier:
        assert earlier.reviews.run(review_file(silent)).judge == "systemone (jev-1.13.0)"
    assert reviews.run(review_file(f"{silent}# edited")).judge == "systemone (jev-1.13.0)"
    assert reviews.run(review_file(REVIEW)).judge == "systemone (jev-1.13.0)"
    pinned = f"{silent}judge: {{name: systemone, model: jev-1.16.0}}"
    assert reviews.run(review_file(pinned)).judge == "systemone (jev-1.16.0)"
    assert reviews.run(review_file(f"{silent}judge: local")).judge == "local"


def test_an_unfinished_run_is_shown_as_such(reviews, review_file, library, judge):
    reviews.run(review_file(REVIEW))
    judge.script = [failure(402)] * 3
    with pytest.raises(litsieve.ServiceError):
        reviews.run(review_file(REVIEW.replace("On sieves", "On nets")))
    shown = reviews.show("r")
    assert (shown.sets["kept"].count, shown.finished_at) == (None, None)
    assert "version 1 of r; a later run is unfinished" in library.set("r/kept").notes[0]
    judge.script = []
    assert reviews.run("r").version == 2


def test_running_again_asks_about_the_unjudged(reviews, review_file, judge):
    honest, judge.probability = judge.probability, lambda *_: None
    first = reviews.run(review_file(REVIEW))
    assert (first.sets["kept"].count, first.sets["kept"].unjudged) == (0, first.sets["all"].count)
    judge.probability = honest
    assert (reviews.run("r").sets["kept"].count, reviews.show("r").notes) == (20, [])


def test_two_runs_at_once_agree_and_pay_once(reviews, review_file, judge):
    judge.latency, file = 0.05, review_file(REVIEW)
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: litsieve.open().reviews.run(file), range(2))
    assert keys(one) == keys(other)
    assert set(judge.asked.values()) == {1}


def test_deleting_a_review_keeps_what_was_paid_for(reviews, review_file, judge):
    reviews.run(review_file(REVIEW))
    reviews.delete("r")
    assert reviews.names() == []
    with pytest.raises(litsieve.InputError, match="no review 'r'"):
        reviews.show("r")
    reviews.run(review_file(REVIEW))
    assert set(judge.asked.values()) == {1}


def test_a_screens_papers_can_be_searched_and_screened_again(reviews, review_file, library):
    more = "  best: {semantic: nets, k: 5, within: kept}\n  again: {screen: best, include: Has 5}\n"
    reviews.run(review_file(REVIEW + more))
    best = list(library.set("r/best"))
    assert len(best) == 5 and {row["probability"] for row in best} == {0.93}
    assert set(ids(library.set("r/again"))) == {row["id"] for row in best if "5" in row["title"]}


def test_the_local_judge_embeds_its_pool_and_answers_for_that_pool_alone(library, load, judge):
    demo = [json.loads(line) for line in (CONFIGS / "demo/papers.jsonl").read_text().splitlines()]
    load(demo[:60])
    criterion = "Studies memory for LLM agents."
    wide, narrow = library.corpus.screen(criterion), library.keyword("memory").screen(criterion)
    assert 10 < len(wide) < 40 and len(wide.status("excluded")) == 60 - len(wide)
    assert wide.stored.details.screen != narrow.stored.details.screen
    assert judge.requests == []

"""The operation `sweep`, against PostgreSQL and a loopback judge."""

import random
from collections import Counter

import numpy as np
import pytest

from litsieve.errors import InputError
from litsieve.reviews.completeness import JudgeMisses
from litsieve.reviews.sweeping import running, search
from support import ids, paper, random_vectors

FILLER = [f"{a}{b}{c}um" for a in "bdfglmnprs" for b in "aeiou" for c in "lnrt"]
REVIEW = """
name: {name}
judge: {judge}
known: [{known}]
sets:
  phrases: {{keyword: [{phrase}]}}
  screened: {{screen: phrases, include: Studies how otters use tools, threshold: {threshold}}}
  relevant: {{sweep: screened, {goal}}}
"""


def invent(numbers):
    """Every 20th paper is on otters, and every 60th says "sea otter", which the channel seeks."""
    papers = []
    for number in numbers:
        words = random.Random(number).sample(FILLER, 12)
        topic = "" if number % 20 else "sea otter tools" if number % 60 == 0 else "otters tools"
        abstract = " ".join([*words[2:], *["cracking shellfish with stones"] * bool(topic)])
        papers.append(paper(number, f"{topic} {words[0]} {words[1]} {number}".strip(), abstract))
    return papers


def on_otters(numbers):
    return {paper(number)["id"] for number in numbers if number % 20 == 0}


def by_topic(paper, _):
    if "otter" not in paper["title"]:
        return 0.03
    return 0.95 if "sea" in paper["title"] else 0.6


@pytest.fixture
def sweep(library, judge, review_file, monkeypatch):
    """Runs the review, and gives its papers, its completeness, and the titles that were billed."""
    judge.probability = by_topic
    monkeypatch.setattr(search, "SHORTLIST", 150)

    def run(goal="budget: 120", **changes):
        usual = {"name": "otters", "judge": "systemone", "known": "", "phrase": "sea otter"}
        values = usual | {"threshold": 0.2, "goal": goal} | changes
        before = Counter(judge.asked)
        version = library.reviews.begin(review_file(REVIEW.format(**values)))
        library.reviews.run(values["name"])
        completeness = version.sets(library.database)["relevant"].details.completeness
        counts = completeness.counts
        rows = list(library.set(f"{values['name']}/relevant"))
        assert (
            counts.scope == counts.screened + counts.searched + counts.sampled + counts.never_judged
        )
        by_stage = [value for name, value in counts if name.startswith("found_by")]
        assert len(rows) == counts.found == sum(by_stage)
        return rows, completeness, [title for title, _ in (judge.asked - before).elements()]

    return run


def test_finds_what_the_channel_missed_and_says_what_remains(load, sweep):
    load(invent(range(500)), random_vectors(500))
    load([*invent(range(500, 600)), paper(600, "otters tools, a note with no abstract or vector")])
    rows, said, billed = sweep()
    assert set(ids(rows)) == on_otters(range(601))
    assert [row["probability"] for row in rows] == [0.95] * 10 + [0.6] * 21
    assert len(billed) == len(set(billed)) == 10 + 120
    assert (said.method, said.counts.never_judged) == ("hypergeometric", 471)
    assert said.statement.startswith(
        f"31 found. About {said.missed_estimate} more, and at most {said.missed_at_most} with 95% "
        "confidence, among the 471 never judged."
    )
    assert "101 of 601 papers were not embedded" in rows[0]["notes"]
    misses = JudgeMisses.of(100, 10, 1)
    twice = said.with_judge_misses(JudgeMisses.of(100, 5, 0)).with_judge_misses(misses)
    assert twice.statement == f"{said.statement} {misses.statement}"


def test_starts_from_the_criterion_if_the_screen_is_empty(load, sweep):
    load(invent(range(600)))
    rows, said, _ = sweep(phrase="walrus")
    assert set(ids(rows)) == on_otters(range(600))
    assert said.counts.screened == 0


def test_a_small_scope_is_judged_whole_until_it_outgrows_the_budget(load, sweep):
    load(invent(range(100)))
    _, said, billed = sweep()
    assert (said.method, said.missed_at_most, len(billed)) == ("census", 0, 100)
    load(invent(range(100, 700)))
    rows, said, billed = sweep()
    assert set(ids(rows)) == on_otters(range(700))
    assert (said.method, len(billed)) == ("hypergeometric", 10 + 120)


def test_an_update_judges_only_new_and_changed_papers(load, sweep):
    load(invent(range(600)))
    _, first, _ = sweep()
    later = [*invent(range(600, 750)), paper(7, "otters tools, revised", "cracking shellfish")]
    load(later)
    rows, said, billed = sweep()
    assert set(billed) < {one["title"] for one in later}
    assert len(billed) <= 3 + 120
    assert set(ids(rows)) == on_otters(range(750)) | {paper(7)["id"]}
    assert said.method == "binomial"
    assert said.counts.sampled > first.counts.sampled

    rows, strict, billed = sweep(threshold=0.9)
    assert (len(rows), billed) == (13, [])
    assert strict.judged_sets == said.judged_sets


def test_other_reviews_judgements_change_nothing(load, sweep):
    load(invent(range(600)))
    rows, said, _ = sweep("budget: 24")
    assert len(rows) < 30
    sweep("budget: 600", name="everything")
    again, same, billed = sweep("budget: 24", name="again")
    assert (again, same, billed) == (rows, said, [])
    _, other, _ = sweep("budget: 24, seed: 1", name="other")
    assert other.judged_sets["sample"] != said.judged_sets["sample"]
    assert other.counts.searched + other.counts.sampled == 24


def test_an_interrupted_sweep_resumes_to_the_same_set(load, sweep, judge, monkeypatch):
    load(invent(range(600)))
    rounds, ask = iter(range(2)), running._Run.judge

    def interrupt(self, rows):
        if next(rounds, None) is None:
            raise KeyboardInterrupt
        return ask(self, rows)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(running._Run, "judge", interrupt)
        sweep()
    assert judge.asked.total() == 10 + 40
    rows, said, _ = sweep()
    assert judge.asked.total() == len(judge.asked) == 10 + 120
    paid = {title for title, _ in judge.asked}
    undisturbed, same, billed = sweep(name="calm", judge="{name: systemone, model: jev-9.0.0}")
    assert (ids(undisturbed), same.statement, set(billed)) == (ids(rows), said.statement, paid)


def test_a_failure_is_not_a_rejection_and_is_asked_again(load, sweep, judge):
    load(invent(range(600)))
    judge.probability = lambda one, _: None if one["title"].endswith(" 20") else by_topic(one, _)
    rows, failed, _ = sweep()
    assert (len(rows), failed.counts.not_judged) == (29, 1)
    assert "1 that got no valid answer" in failed.statement
    judge.probability = by_topic
    rows, said, billed = sweep()
    assert (len(rows), len(billed)) == (30, 1)
    assert said.missed_at_most == failed.missed_at_most - 1


def test_a_known_paper_outranks_the_judge(load, sweep):
    load(invent(range(600)))
    rows, said, billed = sweep(known="2401.00007")
    assert (rows[-1]["id"], rows[-1]["probability"]) == ("2401.00007", 0.03)
    assert (said.counts.found_by_decision, len(billed)) == (1, 10 + 120)


def test_the_local_judge_never_claims_that_nothing_was_missed(load, sweep, library, monkeypatch):
    monkeypatch.setattr(running, "LOCAL_POOL", 100)
    load(invent(range(160)))
    library.index()
    rows, said, _ = sweep(judge="local")
    screened = {row["id"]: row["probability"] for row in library.set("otters/screened")}
    found = {row["id"]: row["probability"] for row in rows}
    assert screened and screened.items() < found.items()
    assert on_otters(range(160)) <= set(found)
    assert len(found) < 20
    assert np.all(np.diff(list(found.values())) <= 0)
    assert 1 <= said.missed_estimate <= said.missed_at_most
    assert "measured recall" in said.statement

    load(invent(range(160, 181)))
    library.index()
    assert set(found) | on_otters(range(181)) <= set(ids(sweep(judge="local")[0]))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{sweep: phrases}", "sweep needs a screen"),
        ("{sweep: screened, budget: 0}", "budget"),
        ("{sweep: screened, recall: 95}", "recall"),
    ],
)
def test_mistakes_are_named(library, review_file, line, message):
    sets = "  phrases: {keyword: [otter]}\n  screened: {screen: phrases, include: Otters}\n"
    with pytest.raises(InputError, match=message):
        library.reviews.run(review_file(f"name: wrong\nsets:\n{sets}  relevant: {line}\n"))

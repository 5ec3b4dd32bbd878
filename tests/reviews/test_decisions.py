import csv
import io
import os
import pty
import subprocess
from datetime import date

import pyarrow.parquet as pq
import pytest

import litsieve
from support import COMMAND, ids, paper, random_vectors, run, run_json

REVIEW = """
name: sieves
judge: systemone
sets:
  words: {keyword: [study]}
  screened: {screen: words, include: It is about sieves}
  doubtful: {status: borderline, of: screened}
  rejected: {status: excluded, of: screened}
  themes: {classify: screened, labels: {100% wire: It is about wire, cloth: It is about cloth}}
  wired: {label: 100% wire, of: themes}
"""
SURE, DOUBTFUL, REJECTED, UNRECALLED = (
    [f"2401.{n:05}" for n in range(a, a + 3)] for a in (0, 3, 6, 9)
)


@pytest.fixture
def reviewed(library, load, review_file):
    texts = [("Wire sieves", "A study."), ("Meshes", "A study of sieves."), ("Rakes", "A study.")]
    texts.append(("Cloth sieves", "Notes."))
    load([paper(n, f"{texts[n // 3][0]} {n}", texts[n // 3][1]) for n in range(12)])
    library.reviews.run(review_file(REVIEW))
    return library


def members(library, name):
    return set(ids(library.set(f"sieves/{name}")))


def test_decisions_outrank_the_judge_in_every_set_downstream(reviewed, judge):
    asked = judge.asked.total()
    run("decide", "sieves", "Exclude", f"arXiv:{SURE[0]}v2", DOUBTFUL[0], "--note", "=off topic")
    reviewed.decisions.decide("sieves/themes", "include", [REJECTED[0], UNRECALLED[0]])
    reviewed.decisions.decide("sieves", "exclude", SURE[1], label="100% wire")
    reviewed.decisions.decide("sieves", "include", DOUBTFUL[1], label="100% wire")
    assert "made after this version" in reviewed.set("sieves/screened").notes[0]
    summary = reviewed.reviews.run("sieves")
    kept = {*SURE[1:], *DOUBTFUL[1:], REJECTED[0], UNRECALLED[0]}
    assert members(reviewed, "screened") == members(reviewed, "themes") == kept
    assert members(reviewed, "doubtful") == set(DOUBTFUL[1:])
    assert members(reviewed, "rejected") == {SURE[0], DOUBTFUL[0], *REJECTED[1:]}
    assert members(reviewed, "wired") == {SURE[2], DOUBTFUL[1]}
    assert summary.sets["themes"].labels == {"100% wire": 2, "cloth": 1}
    assert (summary.sets["screened"].decisions, summary.notes) == (4, [])
    assert reviewed.set("sieves/themes").trends().months[0].labels == {"100% wire": 2, "cloth": 1}
    # Only the two added papers are new to the judge, once for each label.
    assert judge.asked.total() - asked == 4
    rows = {
        row["id"]: row for name in ("themes", "rejected") for row in reviewed.set(f"sieves/{name}")
    }
    fields = ("probability", "decision", "decision_note")
    assert [rows[SURE[0]][name] for name in fields] == [0.93, "exclude", "=off topic"]
    assert [rows[UNRECALLED[0]][name] for name in fields] == [None, "include", None]
    assert rows[SURE[1]]["label_decisions"] == {"100% wire": "exclude"}
    assert set(ids(reviewed.set("sieves@1/screened"))) == {*SURE, *DOUBTFUL}


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "bib", "ris", "md", "parquet"])
def test_every_export_keeps_decisions(reviewed, tmp_path, suffix):
    reviewed.decisions.decide("sieves", "include", REJECTED[0], note="overlooked")
    reviewed.decisions.decide("sieves", "exclude", SURE[0], label="100% wire")
    reviewed.reviews.run("sieves")
    reviewed.set("sieves/themes").export(path := tmp_path / f"out.{suffix}")
    text = str(pq.read_table(path).to_pylist()) if suffix == "parquet" else path.read_text()
    assert all(text.count(word) == 1 for word in ("overlooked", "exclude"))


def test_decisions_survive_rewording_renaming_revision_and_deletion(reviewed, review_file, load):
    reviewed.decisions.decide("sieves", "exclude", SURE[0])
    reviewed.reviews.run(review_file(REVIEW.replace("It is about sieves", "On sieves")))
    load([paper(0, "Better wire sieves", "A study.")])
    renamed = REVIEW.replace("It is about sieves", "On sieves").replace("screened", "kept")
    assert reviewed.reviews.run(review_file(renamed)).notes == []
    assert SURE[0] not in members(reviewed, "kept")
    [note] = reviewed.reviews.run(review_file(REVIEW)).notes
    assert "1 decisions belong to the set 'kept'" in note
    reviewed.reviews.delete("sieves")
    reviewed.reviews.run(review_file(renamed))
    assert members(reviewed, "kept") == {*SURE[1:], *DOUBTFUL}
    assert reviewed.decisions.decide("sieves", "clear", [SURE[0], SURE[1]]) == 1
    reviewed.reviews.run("sieves")
    assert SURE[0] in members(reviewed, "kept")


def test_a_decision_follows_a_paper_that_is_merged(reviewed, load):
    load([paper(0, "A journal's sieves", "A study.") | {"id": "10.1234/abc"}])
    reviewed.decisions.decide("sieves", "exclude", "10.1234/abc")
    load([paper(1, "Wire sieves 1", "A study.", doi="10.1234/abc")])
    assert reviewed.status().papers == 12
    reviewed.reviews.run("sieves")
    assert members(reviewed, "screened") == {SURE[0], SURE[2], *DOUBTFUL}


def edited(library, path, edits, encoding="utf-8", **dialect):
    library.set("sieves/themes").export(text := io.StringIO(), "csv")
    rows = list(csv.DictReader(io.StringIO(text.getvalue())))
    with path.open("w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(row | edits.get(row["id"].removeprefix("arXiv:"), {}) for row in rows)
    return path


@pytest.mark.parametrize(
    "saving",
    [{}, {"delimiter": ";", "encoding": "utf-8-sig"}, {"delimiter": "\t", "encoding": "utf-16"}],
)
def test_an_edited_export_is_read_back(reviewed, tmp_path, saving):
    edits = {
        SURE[0]: {"decision": " Exclude", "decision_note": "naïve; really"},
        SURE[1]: {"decision:cloth": "YES", "label:100% wire": "no"},
        DOUBTFUL[0]: {"decision": "1"},
        DOUBTFUL[1]: {"decision": "maybe", "label:cloth": "0,04"},
    }
    path = edited(reviewed, tmp_path / "sheet.csv", edits, **saving)
    assert reviewed.decisions.read("sieves", path) == 4
    made = [d for listed in reviewed.decisions.list("sieves").values() for d in listed]
    assert {(d.id, d.label, d.decision, d.note) for d in made} == {
        (SURE[0], None, "exclude", "naïve; really"),
        (SURE[1], "cloth", "include", ""),
        (SURE[1], "100% wire", "exclude", ""),
        (DOUBTFUL[0], None, "include", ""),
    }
    reviewed.reviews.run("sieves")
    assert reviewed.decisions.read("sieves", edited(reviewed, path, {}, **saving)) == 0


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"decision": "inclde"}, "line 3, has 'inclde'"),
        ({"decision": "no", "id": "arXiv:2401.99999"}, "lacks 1 of"),
        ({"decision": "no", "id": f"arXiv:{SURE[0]}"}, "contradicts"),
    ],
)
def test_a_sheet_with_a_mistake_records_nothing(reviewed, tmp_path, edit, message):
    path = edited(reviewed, tmp_path / "sheet.csv", {SURE[0]: {"decision": "yes"}, SURE[1]: edit})
    assert message in run("decide", "sieves", "--file", path, expect=1).stderr
    assert reviewed.decisions.list("sieves") == {}


def test_an_ambiguous_or_wrong_place_is_refused(reviewed, review_file):
    with pytest.raises(litsieve.InputError, match="Did you mean 'cloth'"):
        reviewed.decisions.decide("sieves", "include", SURE[0], label="clot")
    with pytest.raises(litsieve.InputError, match="has no screen"):
        reviewed.decisions.decide("sieves/words", "include", SURE[0])
    reviewed.reviews.run(review_file(REVIEW + "  other: {screen: words, include: On rakes}"))
    with pytest.raises(litsieve.InputError, match="sieves/screened or sieves/other"):
        reviewed.decisions.decide("sieves", "include", SURE[0])


def test_triage_offers_the_doubtful_first_and_takes_answers_in_a_terminal(reviewed):
    offered = run_json("triage", "sieves", "--limit", 4)["papers"]
    assert ids(offered) == [*DOUBTFUL, SURE[0]]
    ours, theirs = pty.openpty()
    with subprocess.Popen([COMMAND, "triage", "sieves"], stdin=theirs, stdout=theirs) as process:
        os.write(ours, b"i\nu\ne too coarse\ns\nwhat\ni\nq\n")
    os.close(ours), os.close(theirs)
    assert process.returncode == 0
    made = run_json("decisions", "sieves")["decisions"]["screened"]
    assert [(one["id"], one["decision"], one["note"]) for one in made] == [
        (DOUBTFUL[0], "exclude", "too coarse"),
        (DOUBTFUL[2], "include", ""),
    ]
    assert reviewed.decisions.triage("sieves", 1).papers[0].id == DOUBTFUL[1]


SWEPT = """
name: sieves
judge: systemone
sets:
  words: {keyword: [study]}
  window: {filter: corpus, since: 2024}
  screened: {screen: words, include: It is about sieves}
  relevant: {sweep: screened, budget: 500, within: window}
  doubtful: {status: borderline, of: relevant}
"""


def test_a_sweep_follows_decisions_and_states_the_judges_own_misses(library, load, review_file):
    papers = [paper(n, f"Rakes {n}", "A study." * (n % 2)) for n in range(100)]
    papers += [
        paper(100, "Sieves", "A study."),
        paper(101, "Fine sieves"),
        paper(102, "Mesh", "On sieves."),
    ]
    load([*papers, paper(103, "Old", submitted=date(2020, 5, 5))], random_vectors(104))
    library.reviews.run(review_file(SWEPT))
    assert members(library, "doubtful") == {"2401.00102"}
    library.decisions.decide("sieves/relevant", "exclude", "2401.00101")
    library.decisions.decide("sieves", "include", "2401.00103")
    sample = [one.id for one in library.decisions.triage("sieves", 25, random=True).papers]
    library.decisions.decide("sieves", "include", sample[:2])
    # The paper that was skipped ends the sample, so the last one does not count.
    library.decisions.decide("sieves", "exclude", [*sample[2:20], sample[24]])
    assert [one.id for one in library.decisions.triage("sieves", 25, random=True).papers] == sample[
        20:24
    ]
    result = run_json("review", "run", "sieves")["sets"]["relevant"]
    assert members(library, "relevant") == {"2401.00100", "2401.00102", "2401.00103", *sample[:2]}
    assert (result["missed_estimate"], result["missed_at_most"]) == (0, 0)
    assert "checked 20 of the 100 papers" in result["statement"]
    assert "missed about 8 more" in result["statement"]
    library.prune(0)
    assert library.reviews.why("sieves", "2401.00102").found_by == ["relevant"]

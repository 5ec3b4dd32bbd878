"""Why a paper is in or out, what changed, and the report."""

import json
import shutil
from datetime import date
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

import litsieve
from litsieve.settings import CONFIGS
from support import paper, random_vectors, run, run_json

HOSTILE = "<script>alert(1)</script> ]]> [x](y) & $\\frac$"
REVIEW = f"""
name: sieves
question: '{HOSTILE}'
judge: systemone
watch: true
known: [2401.00001, 2401.00004]
sets:
  words: {{keyword: [study, survey]}}
  named: {{papers: [2401.00001, 2401.00007]}}
  near: {{semantic: sieves, k: 1, within: named}}
  candidates: {{union: [words, near]}}
  recent: {{filter: candidates, since: 2023}}
  screened: {{screen: recent, include: It is about sieves}}
  window: {{filter: corpus, since: 2023}}
  relevant: {{sweep: screened, budget: 100, within: window}}
  themes: {{classify: relevant, labels: {{'{HOSTILE}': On wire}}}}
"""
PAPERS = [
    paper(1, "Wire sieves", "A study."),
    paper(2, "Rakes", "A survey."),
    paper(3, "Old sieves", "A study.", submitted=date(2021, 3, 3)),
    paper(4, "Unrecalled sieves", submitted=date(2024, 4, 4)),
    paper(5, "Unrecalled rakes"),
    paper(6, f"{HOSTILE} sieves", "A study."),
    paper(7, "Hoes", "A study."),
]


@pytest.fixture
def reviewed(library, load, review_file):
    load(PAPERS, random_vectors(len(PAPERS)))
    library.reviews.run(review_file(REVIEW))
    return library


def test_why_tells_each_papers_fate(reviewed, load):
    fates = {n: reviewed.reviews.why("sieves", f"arXiv:2401.{n:05}") for n in range(1, 6)}
    assert {n: (f.included, f.dropped_at, f.probability) for n, f in fates.items()} == {
        1: (True, None, 0.93),
        2: (False, "screened", 0.04),
        3: (False, "recent", None),
        4: (True, None, 0.93),
        5: (False, "relevant", 0.04),
    }
    assert (
        fates[2].explanation == "Found by words. Dropped at screened: probability 0.04, under 0.2."
    )
    assert "fails since 2023-01-01" in fates[3].explanation
    assert (fates[4].found_by, fates[5].found_by) == (["relevant"], [])
    assert fates[2].steps[0].reason == "has 'survey'"
    assert (
        reviewed.reviews.why("sieves/screened", "2401.00004").explanation
        == "No channel recalled it."
    )
    assert "outside the corpus" in run("why", "sieves", "2401.00099").stdout
    load([paper(99)])
    assert "after version 1" in run_json("why", "sieves", "2401.00099")["explanation"]
    assert [one["included"] for one in run_json("why", "sieves")["known"]] == [True, True]


def test_seeds_and_what_is_taken_away_are_no_channels(library, load, review_file):
    load(PAPERS, random_vectors(len(PAPERS)))
    sets = {
        "seeds": {"papers": ["2401.00002"]},
        "near": {"like": "seeds", "k": 7},
        "rakes": {"keyword": ["rakes"]},
        "relevant": {"difference": ["near", "rakes"]},
    }
    library.reviews.run(review_file(json.dumps({"name": "r", "sets": sets})))
    fate = library.reviews.why("r", "2401.00002")
    assert fate.explanation == "Found by near. Dropped at relevant: in rakes."


def test_an_update_judges_only_what_is_new_and_says_what_changed(reviewed, load, judge):
    judge.asked.clear()
    changed = [paper(8, f"New {HOSTILE} sieves", "A study."), paper(6, "Now on rakes", "A study.")]
    load(changed, random_vectors(2, seed=1))
    reviewed.decisions.decide("sieves", "include", "2401.00002", note=HOSTILE + "\x07")
    digest = run_json("review", "update")["reviews"]["sieves"]["digest"]
    screened = {title for title, criterion in judge.asked if "sieves" in criterion}
    assert screened == {one["title"] for one in changed}
    changes = run_json("review", "diff", "sieves")
    assert [(one["id"][-1], one["cause"]) for one in changes["came"] + changes["went"]] == [
        ("2", "decision"),
        ("8", "new paper"),
        ("6", "paper changed"),
    ]
    assert [one["count"] for one in run_json("review", "versions", "sieves")["versions"]] == [3, 4]
    assert HOSTILE in run("export", "sieves@1/relevant", "-f", "csv").stdout
    assert run_json("review", "show", "sieves@1")["version"] == 1

    markdown = reviewed.settings.home / "digests" / "sieves.md"
    assert digest == str(markdown)
    assert "2 came, 1 went" in markdown.read_text() and "<script>" not in markdown.read_text()
    feed = ElementTree.parse(markdown.with_suffix(".atom"))
    [entry] = feed.findall("{http://www.w3.org/2005/Atom}entry")
    links = {one.get("href"): one.text for one in entry.iter("{http://www.w3.org/1999/xhtml}a")}
    assert links["https://arxiv.org/abs/2401.00008"] == changed[0]["title"]
    load([paper(9, "More rakes")], random_vectors(1, seed=2))
    assert reviewed.reviews.run("sieves").version == 3
    assert reviewed.reviews.digest("sieves").updates == 1


def test_an_edit_shows_as_the_cause_and_wrong_versions_are_refused(reviewed, review_file):
    with pytest.raises(litsieve.InputError, match="no finished version before 1"):
        reviewed.reviews.diff("sieves")
    reviewed.reviews.run(review_file(REVIEW.replace("candidates, since: 2023", "candidates")))
    [came] = reviewed.reviews.diff("sieves/screened").came
    assert (came.cause, "Dropped at recent" in came.before) == ("review changed", True)
    with pytest.raises(litsieve.InputError, match="It has 1 to 2"):
        reviewed.reviews.diff("sieves", 7)
    with pytest.raises(litsieve.InputError):
        reviewed.reviews.delete("sieves@1")


def test_the_local_judge_keeps_its_answers_until_there_is_much_to_learn(library, load, review_file):
    lines = (CONFIGS / "demo" / "papers.jsonl").read_text().splitlines()
    papers = [
        paper(n, *map(json.loads(line).get, ("title", "abstract"))) for n, line in enumerate(lines)
    ]
    vectors = random_vectors(len(papers))
    source = "name: r\nsets:\n  kept: {screen: corpus, include: Memory for language agents}"

    def probabilities(part):
        load(papers[part], vectors[part])
        library.reviews.run(review_file(source + "\n  rest: {status: excluded, of: kept}"))
        rows = [*library.set("r/kept"), *library.set("r/rest")]
        return {row["id"]: row["probability"] for row in rows}

    first, second, third = map(probabilities, (slice(80), slice(80, 100), slice(100, None)))
    assert len(second) == 100 and first.items() <= second.items()
    assert len(third) == 150 and not first.items() <= third.items()
    library.decisions.decide("r", "exclude", list(third)[:9])
    assert probabilities(slice(1)) == third
    library.decisions.decide("r", "exclude", list(third)[9])
    assert probabilities(slice(1)) != third


def test_the_report_adds_up_and_stays_text_in_a_browser(reviewed, tmp_path):
    reviewed.decisions.decide("sieves", "exclude", "2401.00006")
    reviewed.decisions.decide("sieves", "include", "2401.00003")
    reviewed.reviews.run("sieves")
    run("report", "sieves", "-o", path := tmp_path / "report.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())

        def total(name):
            return sum(map(int, page.locator(f"[data-count={name}]").all_inner_texts()))

        assert page.locator("h1").inner_text() == HOSTILE and not page.locator("script").count()
        assert (
            total("identified") == total("source") == total("not-screened") + total("screened") == 8
        )
        assert total("screened") == total("excluded") + total("from-screening") == 4
        assert total("excluded") == total("reason") == 3
        assert total("sweep-screened") == total("sweep-excluded") + total("from-sweep") == 2
        assert (
            total("included")
            == sum(map(total, ("from-screening", "from-sweep", "from-elsewhere")))
            == 3
        )
        assert page.locator("#channels tbody tr").first.inner_text().split() == [
            "words",
            "5",
            "2",
            "1",
        ]
        assert "3 found." in page.locator("#statement").inner_text()
        assert (
            page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2
        )
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        browser.close()


def test_a_review_without_a_judge_has_a_report_too(library, load, review_file, tmp_path):
    load(PAPERS)
    library.reviews.run(
        review_file("name: plain\nsets: {none: {keyword: [absent]}, all: {filter: corpus}}")
    )
    for name, count in (("none", 0), ("all", 7)):
        page = library.reviews.report(f"plain/{name}", tmp_path / "plain.html").read_text()
        assert f'data-count="included">{count}<' in page and "was not estimated" in page

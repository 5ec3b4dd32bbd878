"""The local judge on invented papers, whose vectors are sums of a seeded vector for each word."""

import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np
import pytest
from numpy.typing import NDArray

from litsieve.judging.documents import Documents
from litsieve.judging.scoring.classification import classify
from litsieve.judging.scoring.criterion import Criterion, parse_criterion
from litsieve.judging.scoring.screening import screen
from litsieve.judging.scoring.terms import count_terms, stem

SUBJECTS = {
    "bees": "bees hive pollen nectar foraging waggle queen colony",
    "ice": "glacier moraine crevasse meltwater firn calving icefall serac",
    "music": "violin tuning melody rhythm chord tempo cadence bowing",
    "trains": "railway signal timetable platform freight junction sleeper gauge",
    "bread": "dough yeast crust gluten oven flour kneading starter",
}
THEMES = {
    "disease": "disease mites virus infection",
    "navigation": "navigation compass landmarks homing",
    "farming": "farming orchards crops harvest",
    "winter": "winter cold clustering insulation",
}
LABELS = {
    "disease": "Studies mites or infection.",
    "navigation": "Studies homing by compass.",
    "farming": "Concerns crops and orchards.",
    "winter": "Concerns cold and insulation.",
}
FILLER = [f"filler{letter}{other}" for letter in "bcdfghjk" for other in "bcdfghjk"]
BEES = "Include papers on bees: hive, pollen and nectar."


@cache
def word_vector(word: str) -> NDArray[np.float64]:
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=256) / 16


def embed(texts: Sequence[str], shared: float = 0.0) -> NDArray[np.int8]:
    """`shared` adds one direction to every vector, as some models do."""
    rows = np.zeros((len(texts), 256))
    for row, text in zip(rows, texts, strict=True):
        for word in {word.strip(".,:").lower() for word in text.split()} or {""}:
            row += word_vector(word)
            for name, words in SUBJECTS.items():
                if word in words.split():
                    row += 0.6 * word_vector(f"subject {name}")
        row[:] = row / np.linalg.norm(row) + shared * word_vector("every text")
        row *= 127 / np.abs(row).max()
    return rows.round().astype(np.int8)


def write(vocabularies: Sequence[str], count: int, seed: int = 0) -> list[tuple[str, str]]:
    random = np.random.default_rng(seed)
    papers = []
    for _ in range(count):
        words = [
            word
            for vocabulary in map(str.split, vocabularies)
            for word in random.permutation(vocabulary)[: max(3, len(vocabulary) * 5 // 8)]
        ]
        abstract = random.permutation([*words, *random.choice(FILLER, 8)])
        papers.append((" ".join(words[:3]), " ".join(abstract)))
    return papers


def documents(papers: Sequence[tuple[str, str]], shared: float = 0.0) -> Documents:
    vectors = embed([f"{title} {abstract}" for title, abstract in papers], shared)
    return Documents([title for title, _ in papers], [text for _, text in papers], vectors)


def others(count: int, seed: int = 1) -> list[tuple[str, str]]:
    names = [name for name in SUBJECTS if name != "bees"]
    return [paper for name in names for paper in write([SUBJECTS[name]], count // 4, seed)]


NOTHING = documents([])
RELEVANT = write([SUBJECTS["bees"]], 40)
POOL = documents(RELEVANT + others(200))
BACKGROUND = documents(write([SUBJECTS["bees"]], 4, seed=2) + others(300, seed=3))
THEMED = [
    paper
    for seed, words in enumerate(THEMES.values())
    for paper in write([SUBJECTS["bees"], words], 12, seed)
]


@pytest.mark.parametrize("background", [BACKGROUND, POOL, NOTHING], ids=["sample", "pool", "none"])
def test_relevant_papers_are_kept_and_the_rest_dropped(background: Documents) -> None:
    probabilities = screen(BEES, None, POOL, background, NOTHING, embed)
    assert probabilities.dtype == np.float64
    assert probabilities[:40].min() > 0.8
    assert probabilities[40:].max() < 0.2


def test_feedback_finds_papers_that_share_no_word_with_the_criterion() -> None:
    pool = documents(write(["foraging waggle queen colony"], 5) + RELEVANT + others(200))
    assert screen(BEES, None, pool, BACKGROUND, NOTHING, embed)[:5].min() > 0.2


def test_a_broad_topic_is_not_narrowed_to_the_corner_that_matches_best() -> None:
    def surveys(subject: str, setting: str, count: int) -> list[tuple[str, str]]:
        papers = write([SUBJECTS[subject]], count, seed=4)
        return [(f"mapping {setting}", f"mapping {setting} {text}") for _, text in papers]

    corner = surveys("ice", "glacier", 200)
    elsewhere = surveys("trains", "railway", 40) + surveys("bread", "oven", 40)
    rest = write([SUBJECTS["music"]], 200) + write([SUBJECTS["bees"]], 200)
    sample = [p for name in SUBJECTS if name != "ice" for p in write([SUBJECTS[name]], 100, 5)]
    criterion = "Mapping railway, oven, moraine, crevasse or glacier."
    pool = documents(corner + elsewhere + rest)
    probabilities = screen(criterion, None, pool, documents(sample), NOTHING, embed)
    assert probabilities[:280].min() >= 0.2 > probabilities[280:].max()


@pytest.mark.parametrize("criterion", [BEES, "Studies of sonnets and their rhymes."])
def test_a_pool_with_nothing_relevant_is_dropped(criterion: str) -> None:
    pool = documents(others(200))
    for background in (BACKGROUND, pool):
        assert screen(criterion, None, pool, background, NOTHING, embed).max() < 0.2


def test_a_corpus_that_is_all_relevant_is_kept() -> None:
    pool = documents(RELEVANT)
    assert screen(BEES, None, pool, pool, NOTHING, embed).min() > 0.2


@pytest.mark.parametrize("background", [BACKGROUND, NOTHING], ids=["sample", "none"])
def test_a_single_paper_is_judged(background: Documents) -> None:
    assert screen(BEES, None, documents(RELEVANT[:1]), background, NOTHING, embed)[0] > 0.2
    assert screen(BEES, None, documents(others(4)[:1]), background, NOTHING, embed)[0] < 0.2


def test_known_papers_rescue_a_criterion_that_matches_nothing() -> None:
    criterion = "Social insects."
    assert screen(criterion, None, POOL, BACKGROUND, NOTHING, embed).max() < 0.2
    probabilities = screen(criterion, None, POOL, BACKGROUND, documents(RELEVANT[:3]), embed)
    assert probabilities[:3].min() >= 0.99
    assert probabilities[:40].min() > 0.2
    assert np.mean(probabilities[40:] < 0.2) > 0.95


def test_decisions_carry_over_to_similar_papers() -> None:
    # The criterion cannot tell the themes apart, and the person wants only the first two.
    pool = documents(THEMED + others(200))
    wanted, unwanted = np.r_[4:12, 16:24], np.r_[28:36, 40:48]
    known, rejected = THEMED[0:4] + THEMED[12:16], THEMED[24:28] + THEMED[36:40]
    before = screen(BEES, None, pool, BACKGROUND, NOTHING, embed)
    after = screen(BEES, None, pool, BACKGROUND, documents(known), embed, documents(rejected))
    assert np.mean(before[wanted, None] > before[unwanted]) < 0.8
    assert np.mean(after[wanted, None] > after[unwanted]) > 0.95
    assert after[wanted].min() > 0.8
    assert after[24:28].max() <= 0.01


def test_rejections_alone_lower_their_kind_and_spare_the_topic() -> None:
    drones = write(["bees hive pollen robot drone swarm"] * 2, 20)
    pool = documents(RELEVANT + drones + others(200))
    before = screen(BEES, None, pool, BACKGROUND, NOTHING, embed)
    after = screen(BEES, None, pool, BACKGROUND, NOTHING, embed, documents(drones[:8]))
    assert np.median(before[48:60]) > 0.8 > np.median(after[48:60])
    assert after[:40].min() > 0.8


@pytest.mark.parametrize("count", [1, 40, 240])
def test_a_rejection_outranks_a_known_paper(count: int) -> None:
    rejected = documents((RELEVANT + others(200))[:count])
    probabilities = screen(BEES, None, POOL, POOL, documents(RELEVANT[:2]), embed, rejected)
    assert probabilities[:count].max() <= 0.01
    assert np.isfinite(probabilities).all()


def test_an_exclusion_works_in_either_place() -> None:
    pool = documents(RELEVANT + write(["bees hive robot drone swarm"] * 2, 20) + others(200))
    plain = screen(BEES, None, pool, BACKGROUND, NOTHING, embed)
    apart = screen(BEES, "robot drone swarm.", pool, BACKGROUND, NOTHING, embed)
    inline = screen(f"{BEES} Exclude robot drone swarm.", None, pool, BACKGROUND, NOTHING, embed)
    assert np.median(plain[40:60]) > 0.2 > np.median(apart[40:60])
    assert apart[:40].min() > 0.2
    assert np.array_equal(apart, inline)


def test_an_exclusion_of_everything_does_not_fail() -> None:
    probabilities = screen("hive", SUBJECTS["bees"], POOL, POOL, documents(RELEVANT[:3]), embed)
    assert probabilities[:3].min() >= 0.99
    assert np.isfinite(probabilities).all()


def test_a_model_whose_cosines_are_all_high_gives_the_same_verdicts() -> None:
    pool = documents(RELEVANT + others(200), shared=1.7)
    for criterion, kept in ((BEES, 40), ("Studies of sonnets.", 0)):
        found = screen(criterion, None, pool, pool, NOTHING, lambda texts: embed(texts, 1.7))
        assert np.flatnonzero(found >= 0.2).tolist() == list(range(kept))


def test_titles_alone_are_enough() -> None:
    pool = documents([(title, "") for title, _ in RELEVANT + others(200)] + [("", "")])
    probabilities = screen(BEES, None, pool, pool, NOTHING, embed)
    assert probabilities[:40].min() > 0.2 > probabilities[40:].max()


def test_order_and_repeats_change_nothing() -> None:
    papers = RELEVANT + others(200)
    forward = screen(BEES, None, POOL, BACKGROUND, NOTHING, embed)
    backward = screen(BEES, None, documents(papers[::-1] + papers[:1]), BACKGROUND, NOTHING, embed)
    assert np.array_equal(forward, backward[-2::-1])
    assert backward[-1] == forward[0]


@pytest.mark.parametrize("criterion", ["", "the of", "蜜蜂", "Exclude glaciers."])
def test_a_criterion_without_useful_words_still_gives_probabilities(criterion: str) -> None:
    probabilities = screen(criterion, None, POOL, POOL, NOTHING, embed)
    assert ((probabilities >= 0) & (probabilities <= 1)).all()


def test_empty_pools_and_labels() -> None:
    assert screen(BEES, None, NOTHING, BACKGROUND, NOTHING, embed).shape == (0,)
    assert classify(LABELS, NOTHING, BACKGROUND, embed)["winter"].shape == (0,)
    assert classify({}, POOL, BACKGROUND, embed) == {}


def test_four_themes_among_48_papers_are_hits() -> None:
    result = classify(LABELS, documents(THEMED), BACKGROUND, embed)
    assert list(result) == list(LABELS)
    for number, probabilities in enumerate(result.values()):
        members = np.arange(48) // 12 == number
        assert probabilities[members].min() >= 0.8
        assert probabilities[~members].max() < 0.2


def test_a_single_label() -> None:
    result = classify({"disease": LABELS["disease"]}, documents(THEMED), BACKGROUND, embed)
    members, rest = np.split(result["disease"], [12])
    # With no rival label to lead, a paper that uses just one of the label's words stays uncertain.
    assert np.median(members) >= 0.8
    assert members.min() > 0.5 > rest.max()


def test_a_wordy_description_still_has_hits() -> None:
    padding = " This is the main contribution, rather than something mentioned in passing."
    labels = {name: description + padding for name, description in LABELS.items()}
    result = classify(labels, documents(THEMED), BACKGROUND, embed)
    assert np.median(result["disease"][:12]) >= 0.8 > result["disease"][12:].max()


def test_a_paper_can_take_two_labels() -> None:
    both = ("bees disease winter", f"{THEMES['disease']} {THEMES['winter']}")
    result = classify(LABELS, documents([*THEMED, both]), BACKGROUND, embed)
    assert [name for name, found in result.items() if found[-1] >= 0.8] == ["disease", "winter"]


def test_a_label_that_fits_no_paper_has_no_hits() -> None:
    absent = {"poetry": "Analyses sonnets."}
    for labels in (absent, LABELS | absent):
        assert classify(labels, documents(THEMED), BACKGROUND, embed)["poetry"].max() < 0.8


@pytest.mark.parametrize("background", [BACKGROUND, NOTHING], ids=["sample", "none"])
def test_a_single_paper_is_classified(background: Documents) -> None:
    result = classify(LABELS, documents(THEMED[:1]), background, embed)
    assert max(result, key=lambda name: result[name][0]) == "disease"


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Include papers that count bees. Exclude wasps.", "count bees.", ("wasps.",)),
        ("Studies of bees, but not wasps.", "Studies of bees", ("wasps.",)),
        ("Bees, excluding wasps", "Bees", ("wasps",)),
        ("Bees. Wasps, e.g. hornets, are left out.", "Bees.", ("Wasps, e.g. hornets",)),
        ("Claims that are not supported.", "Claims that are not supported.", ()),
        ("Not only bees but also ants.", "Not only bees but also ants.", ()),
    ],
)
def test_exclusions_are_split_off(text: str, wanted: str, unwanted: tuple[str, ...]) -> None:
    assert parse_criterion(text) == Criterion(wanted, unwanted)


@pytest.mark.parametrize(
    "forms", ["merge merges merged merging", "memory memories", "stylise stylized", "agent agents"]
)
def test_forms_of_a_word_share_a_stem(forms: str) -> None:
    assert len({stem(word) for word in forms.split()}) == 1


def test_pairs_stop_at_common_words_and_at_the_end_of_a_text() -> None:
    counts = count_terms(["Honey bees", "honey of bees", "honey", ""])
    assert counts.getnnz(axis=1).tolist() == [3, 2, 1, 0]

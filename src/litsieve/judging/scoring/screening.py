"""The probability that a paper meets a criterion."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from litsieve.judging.documents import NO_DOCUMENTS, Documents, Embed
from litsieve.judging.scoring.breadth import match_broadly
from litsieve.judging.scoring.collection import (
    NO_ROWS,
    Collection,
    Rows,
    Scores,
    best_first,
    collect,
    join,
)
from litsieve.judging.scoring.correction import fit_correction
from litsieve.judging.scoring.criterion import Criterion, parse_criterion
from litsieve.judging.scoring.feedback import ROUNDS, Start, learn_topic, prepare_learner
from litsieve.judging.scoring.matching import (
    UNRELATED,
    match_core,
    match_meaning,
    match_words,
    standardise,
)
from litsieve.judging.scoring.requirements import match_requirements

# Log-odds for each column of `Evidence.signals`, as printed by benchmarks/local_judge.py.
WEIGHTS = (8.1, 2.2, 5.0, -7.7, -1.5)
INTERCEPT = -3.0

# Levels of the absolute match. About half of the relevant papers reach the first, and nine in ten
# the second.
LIKELY = 0.43
PLAUSIBLE = 0.35

KEPT = 0.2
PLAIN = 0.6
"""A paper with this broad match is kept, whatever feedback makes of it."""
PLAIN_SLOPE = 2.5
BEST_MATCHES = 200

MEANING_WEIGHT = 1.5
EXCLUSION_SLOPE = 20.0
BARREN_PENALTY = 2.5
KNOWN_PROBABILITY = 0.99
REJECTED_PROBABILITY = 0.01
STEPS = len(ROUNDS) + 3
"""The most times that a screening calls `on_step`."""


@dataclass(frozen=True)
class Evidence:
    signals: Scores
    """A row for each paper: learnt score, core terms, criterion's words, near miss, smallness."""
    match: Scores
    """The direct match on an absolute scale, which no other paper affects much."""
    excluded: Scores
    """How much closer a paper is to what is excluded than to what is included, if it is."""
    broad: Scores
    """0 for an unrelated paper, and about 1 for one that meets the criterion to the letter."""
    trust: float
    """From 0 to 1: whether there were enough likely papers to learn from."""
    correction: Scores
    """The log-odds that decisions on similar papers add."""

    def take(self, rows: Rows) -> "Evidence":
        by_paper = {name: value[rows] for name, value in vars(self).items() if name != "trust"}
        return replace(self, **by_paper)


def screen(
    include: str,
    exclude: str | None,
    pool: Documents,
    background: Documents,
    known: Documents,
    embed: Embed,
    rejected: Documents = NO_DOCUMENTS,
    on_step: Callable[[], object] = lambda: None,
) -> Scores:
    """The probability that each paper of the pool meets the criterion.

    `background` is a uniform sample of the corpus. A person has found the `known` papers relevant,
    and the `rejected` ones not, which outranks it. Each may be empty, or overlap the pool.
    """
    if not len(pool):
        return np.zeros(0)
    papers, (rows, sample, sure, refused) = collect([pool, background, known, rejected])
    on_step()
    sure, refused = sure[~np.isin(sure, refused)], np.unique(refused)
    criterion = parse_criterion(include, exclude)
    sample = np.unique(sample if len(sample) else rows)
    evidence = gather(criterion, papers, sample, sure, embed, refused, on_step)
    least = np.where(np.isin(rows, sure), KNOWN_PROBABILITY, 0)
    most = np.where(np.isin(rows, refused), REJECTED_PROBABILITY, 1)
    return calibrate(evidence.take(rows)).clip(least, most)


def gather(
    criterion: Criterion,
    papers: Collection,
    background: Rows,
    known: Rows,
    embed: Embed,
    rejected: Rows = NO_ROWS,
    on_step: Callable[[], object] = lambda: None,
) -> Evidence:
    meanings = match_meaning(papers, [criterion.wanted, *criterion.unwanted], embed)
    meaning = meanings[0]
    words = match_words(papers, criterion.wanted, background)
    match = meaning + 0.2 * words
    excluded = meanings.max(axis=0) - meaning
    excluded[known] = 0
    eligible = excluded == 0
    eligible[rejected] = False

    # Feedback always finds some topic, so with nothing relevant to learn from it must not be heard.
    likely = int(np.sum((match > LIKELY) & eligible)) + 4 * len(known)
    trust = float(np.clip((likely - 2) / 8, 0, 1))
    size = len(papers)
    nothing = np.zeros(size)
    if not trust:
        return Evidence(np.zeros((size, len(WEIGHTS))), match, excluded, nothing, trust, nothing)

    direct = MEANING_WEIGHT * standardise(meaning, background) + standardise(words, background)
    if len(known):
        likeness = (papers.vectors @ papers.vectors[known].mean(axis=0)).astype(np.float64)
        shared = match_core(papers, known, background)
        # Beside rejections, a known paper is a doubtful case that was let in, not a model one. It
        # takes two of those to show a direction.
        weight = (len(known) - bool(len(rejected))) / (len(known) + 2)
        direct += weight * (standardise(likeness, background) + standardise(shared, background))

    best = best_first(np.where(eligible, match, -np.inf))[: min(likely, BEST_MATCHES)]
    met = match_requirements(papers, criterion.wanted, best, background) * eligible

    papers = join(
        papers, collect([Documents(UNRELATED, [""] * len(UNRELATED), embed(UNRELATED))])[0]
    )
    start = Start(
        direct=np.pad(direct, (0, len(UNRELATED)), constant_values=direct.min()),
        likely=likely,
        plausible=int(np.sum((match > PLAUSIBLE) & eligible)),
        known=known,
        rejected=rejected,
        ruled_out=np.flatnonzero(excluded),
    )
    unrelated = np.arange(size, len(papers))
    learner = prepare_learner(papers, start, background)
    on_step()
    topic = learn_topic(learner, start, background, unrelated, on_step)
    core = match_core(papers, topic.examples, topic.counter_examples)
    # In a small collection the examples are most of the topic, so few relevant papers score low.
    smallness = 200 / (200 + size)
    signals = np.column_stack(
        np.broadcast_arrays(topic.scores[:size], core[:size], words, topic.near_miss, smallness)
    )
    narrow = Evidence(signals, match, excluded, nothing, trust, nothing)
    dropped = calibrate(narrow) < KEPT
    broad = match_broadly(learner, met, best, match, dropped, background, unrelated)
    on_step()
    evidence = replace(narrow, broad=broad)
    if not len(rejected) or not len(topic.examples):
        return evidence
    decided = np.concatenate([known, rejected])
    weights = fit_correction(
        learner.features(decided),
        included=np.arange(len(decided)) < len(known),
        odds=logit(calibrate(evidence)[decided].clip(1e-6, 1 - 1e-6)),
        topic=np.asarray(learner.features(topic.examples).mean(axis=0), dtype=np.float64).ravel(),
    )
    return replace(evidence, correction=learner.weigh(weights)[:size])


def calibrate(
    evidence: Evidence, weights: tuple[float, ...] = WEIGHTS, intercept: float = INTERCEPT
) -> Scores:
    """Turns the evidence on a pool into probabilities."""
    # The weights are fitted on pools that hold relevant papers. One with hardly a plausible paper
    # starts from lower odds.
    expected = min(0.02 * len(evidence.match), 50)
    barren = max(1 - float(np.sum(evidence.match > PLAUSIBLE)) / expected, 0)
    learnt = evidence.signals @ np.array(weights) + intercept
    # Feedback can narrow a broad topic to one corner. The rest of it stays borderline at least.
    floor = logit(KEPT) + PLAIN_SLOPE * (evidence.broad.clip(max=1) - PLAIN)
    learnt = np.where(evidence.broad > PLAIN, np.maximum(learnt, floor), learnt)
    learnt -= BARREN_PENALTY * barren
    # Without learning, a plausible match is worth 0.2 and a likely one 0.5.
    direct = np.log(4) * (evidence.match - LIKELY) / (LIKELY - PLAUSIBLE)
    odds = evidence.trust * learnt + (1 - evidence.trust) * direct + evidence.correction
    return np.asarray(expit(odds - EXCLUSION_SLOPE * evidence.excluded), dtype=np.float64)

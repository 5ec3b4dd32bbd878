"""What helps the local judge where it is in doubt: a person's decisions, or a small model.

Usage: python benchmarks/local_judge_doubt.py DATA_FOLDER [calibration] [decisions] [reranker]

The pools are each topic's best 10,000 candidates, and three systematic reviews, which are embedded
first. The shipped constants are used. `reranker` needs sentence-transformers.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from local_judge import (
    BACKGROUND,
    KEPT,
    SURE,
    Corpus,
    Mask,
    describe,
    embed,
    read_reviews,
    sample,
    show,
)
from scipy.special import logit
from sklearn.metrics import roc_auc_score

from litsieve.judging.scoring import screening
from litsieve.judging.scoring.collection import (
    NO_ROWS,
    Collection,
    Rows,
    Scores,
    best_first,
    collect,
)
from litsieve.judging.scoring.criterion import parse_criterion
from litsieve.reporting.metrics import measure

CANDIDATES = 10_000
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"


@dataclass
class Case:
    name: str
    kind: str
    criterion: str
    papers: Collection
    texts: Sequence[str]
    pool: Rows
    background: Rows
    truth: Mask
    """For the pool."""

    def judge(self, decided: Rows) -> Scores:
        """The pool's probabilities, once a person has decided these places in it."""
        known, rejected = (self.pool[decided[self.truth[decided] == one]] for one in (True, False))
        criterion = parse_criterion(self.criterion)
        evidence = screening.gather(criterion, self.papers, self.background, known, embed, rejected)
        return screening.calibrate(evidence.take(self.pool))

    @cached_property
    def unaided(self) -> Scores:
        return self.judge(NO_ROWS)


def load_cases(corpus: Corpus) -> Iterator[Case]:
    for topic in corpus.topics:
        dated = np.flatnonzero(corpus.dates <= np.datetime64(topic["until"]))
        background = sample(dated, BACKGROUND)
        pool = np.sort(dated[best_first(corpus.search(topic["scope"])[dated])[:CANDIDATES]])
        rows = np.union1d(pool, background)
        yield Case(
            topic["slug"],
            "topics",
            topic["scope"],
            corpus.papers.take(rows),
            [f"{corpus.titles[row]}. {corpus.abstracts[row]}" for row in rows],
            np.searchsorted(rows, pool),
            np.searchsorted(rows, background),
            corpus.holding(topic["listed"])[pool],
        )
    for name, criterion, documents, included in read_reviews(corpus):
        papers, (rows,) = collect([documents])
        pool, first = np.unique(rows, return_index=True)
        texts = [f"{documents.titles[at]}. {documents.abstracts[at]}" for at in first]
        truth = np.isin(pool, rows[included])
        yield Case(name, "reviews", criterion, papers, texts, pool, pool, truth)


def calibration(cases: Sequence[Case]) -> None:
    """The share of papers that are relevant, by probability."""
    for kind in dict.fromkeys(case.kind for case in cases):
        truth = np.concatenate([case.truth for case in cases if case.kind == kind])
        probabilities = np.concatenate([case.unaided for case in cases if case.kind == kind])
        bands = np.digitize(probabilities, (KEPT, 0.5, SURE, 0.95))
        shares = np.bincount(bands, truth) / np.bincount(bands)
        error = measure(truth, probabilities, ()).ece
        print(f"{kind}: ECE {error:.3f} | from 0, 0.2, 0.5, 0.8 and 0.95: {shares.round(4)}")


def decisions(cases: Sequence[Case], counts: Sequence[int] = (20, 50)) -> None:
    """Before and after deciding the papers nearest 0.5, measured on the undecided ones."""
    results: dict[str, list[Scores]] = {}
    for case in cases:
        for count in counts:
            decided, rest = np.split(best_first(-np.abs(case.unaided - 0.5)), [count])
            for when, found in (("before", case.unaided), ("after", case.judge(decided))):
                figures = describe(case.truth[rest], found[rest])
                results.setdefault(f"mean: {case.kind}, {when} {count}", []).append(figures)
                show(f"{case.name}, {when} {count}", figures)
    for name, table in results.items():
        show(name, np.mean(table, axis=0))


def reranker(cases: Sequence[Case]) -> None:
    """AUC within a sample of the borderline band."""
    from sentence_transformers import CrossEncoder

    model, areas = CrossEncoder(RERANKER, max_length=320), []
    for case in cases:
        band = (case.unaided >= KEPT) & (case.unaided < SURE)
        relevant, other = np.flatnonzero(band & case.truth), np.flatnonzero(band & ~case.truth)
        if len(relevant) < 10:
            continue
        rows = np.r_[sample(relevant, 25), sample(other, 50)]
        wanted = parse_criterion(case.criterion).wanted
        theirs = model.predict([(wanted, case.texts[row]) for row in case.pool[rows]], batch_size=1)
        ours = logit(case.unaided[rows])
        both = ours / ours.std() + theirs / theirs.std()
        areas.append([roc_auc_score(case.truth[rows], one) for one in (ours, theirs, both)])
        print(f"{case.name:30} judge, reranker, both: {np.round(areas[-1], 3)}")
    print(f"mean of {len(areas)}: {np.mean(areas, axis=0).round(3)}")


def main() -> None:
    parts = {part.__name__: part for part in (calibration, decisions, reranker)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)}: choose from {', '.join(parts)}")
    cases = list(load_cases(Corpus(arguments.data)))
    for name in arguments.parts or parts:
        print(f"\n{parts[name].__doc__}")
        parts[name](cases)


if __name__ == "__main__":
    main()

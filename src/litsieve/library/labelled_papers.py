"""A labelled file's distinct papers, and what had to be left out or settled to get them."""

from collections.abc import Sequence
from dataclasses import dataclass

from litsieve.corpus.folding import fold
from litsieve.corpus.papers import corpus_state, find_papers, load_papers
from litsieve.corpus.readers.labels import LabelledFile
from litsieve.corpus.record import Record, Refusal
from litsieve.store.database import Database

_MOST_SHOWN = 3


@dataclass(frozen=True)
class LabelledPapers:
    labelled: list[tuple[Record, bool]]
    unlabelled: list[Record]
    duplicates: int
    refused: int
    notes: list[str]


def distinct_papers(database: Database, file: LabelledFile) -> LabelledPapers:
    _fill_from_corpus(database, [record for record in file.records if not record.abstract])
    refusals = list(file.refusals)
    copies: dict[tuple[str, str], list[tuple[Record, bool | None]]] = {}
    for record, label in zip(file.records, file.labels, strict=True):
        if record.title:
            text = fold(record.title) or record.title, fold(record.abstract)
            copies.setdefault(text, []).append((record, label))
        else:
            refusals.append(Refusal(record.where, "it has no title, and is not in the corpus"))

    labelled, unlabelled, conflicts = [], [], []
    for group in copies.values():
        first, labels = group[0][0], {label for _, label in group} - {None}
        if labels:
            # Reviewers include one copy of a paper, and exclude the others as duplicates.
            labelled.append((first, True in labels))
        else:
            unlabelled.append(first)
        if len(labels) > 1:
            conflicts.append(" and ".join(record.where for record, _ in group[:_MOST_SHOWN]))

    notes = []
    if refusals:
        reasons = _some([f"{one.where}: {one.reason}" for one in refusals])
        notes.append(f"Records that could not be used, and are left out: {reasons}.")
    if conflicts:
        notes.append(f"Papers both included and excluded, counted as included: {_some(conflicts)}.")
    if bare := sum(not record.abstract for record, _ in labelled):
        notes.append(f"Labelled papers with no abstract, judged by their title alone: {bare:,}.")
    duplicates = sum(len(group) - 1 for group in copies.values())
    return LabelledPapers(labelled, unlabelled, duplicates, len(refusals), notes)


def _fill_from_corpus(database: Database, records: Sequence[Record]) -> None:
    """Gives each record that names a paper of the corpus that paper's text."""
    sequence = corpus_state(database).sequence
    named = [(record, name) for record in records if (name := record.arxiv_id or record.doi)]
    keys = find_papers(database, [name for _, name in named], sequence)
    held = [(record, key) for record, name in named if (key := keys.get(name))]
    papers = load_papers(database, [key for _, key in held], sequence)
    for (record, _), paper in zip(held, papers, strict=True):
        record.title, record.abstract, record.vector = paper.title, paper.abstract, None


def _some(items: Sequence[str]) -> str:
    more = "; ..." if len(items) > _MOST_SHOWN else ""
    return f"{len(items):,} ({'; '.join(items[:_MOST_SHOWN])}{more})"

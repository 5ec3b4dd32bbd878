"""Bringing into the corpus the papers that a review names, before its sets are made."""

from pathlib import Path

from litsieve.corpus.identifiers import parse_arxiv_id
from litsieve.corpus.papers import corpus_state, find_papers
from litsieve.errors import ServiceError
from litsieve.progress import say
from litsieve.reviews.operations.base import FilePapers
from litsieve.reviews.operations.named import File, Papers
from litsieve.reviews.review_file import Review
from litsieve.store.database import Database

# At arXiv's pace, a minute's worth. More are only reported, with the command that fetches them.
MOST_FETCHED = 20


def read_named_files(database: Database, review: Review) -> dict[str, FilePapers]:
    names = {one.file for one in review.sets.values() if isinstance(one, File)}
    folder = review.folder or Path()
    return {name: read_papers(database, folder / Path(name).expanduser()) for name in sorted(names)}


def read_papers(database: Database, path: Path) -> FilePapers:
    from litsieve.corpus.importing import FileImport
    from litsieve.corpus.readers import read_file

    run = FileImport(database, most_fetched=MOST_FETCHED)
    keys = [entry.key for chunk in run.store(path, read_file(path)) for _, entry in chunk]
    notes = []
    if refusals := run.finish().refusals:
        notes.append(
            f"{len(refusals):,} records of {path.name} could not be used; the first is at "
            f"{refusals[0].where}: {refusals[0].reason}. `litsieve import` lists them all."
        )
    return FilePapers(papers=keys, notes=notes)


def fetch_named_papers(database: Database, review: Review) -> None:
    """Whatever stays absent is reported with the review's sets."""
    named = [*review.known]
    named += [i for one in review.sets.values() if isinstance(one, Papers) for i in one.papers]
    found = find_papers(database, named, corpus_state(database).sequence)
    absent = [paper_id for paper_id, key in found.items() if not key and parse_arxiv_id(paper_id)]
    if absent and len(absent) <= MOST_FETCHED:
        from litsieve.corpus.harvest import fetch_papers
        from litsieve.corpus.ingest import Ingest

        try:
            fetch_papers(database, Ingest(database), absent, attempts=1)
        except ServiceError as error:
            say(f"The named papers that the corpus lacks could not be fetched. {error}")

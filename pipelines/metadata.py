"""What materializations carry."""

from collections.abc import Iterable, Sequence

import dagster as dg

from litsieve.corpus.papers import corpus_state, load_papers
from litsieve.library.library import Library

SAMPLE_SIZE = 5

Cell = str | int | float | bool | None


def table(rows: Iterable[dict[str, Cell]]) -> dg.TableMetadataValue | str:
    """A table, not Markdown, so that a title stays text."""
    records = [dg.TableRecord(row) for row in rows]
    return dg.MetadataValue.table(records) if records else "none"


def sample(library: Library, keys: Sequence[int]) -> dg.TableMetadataValue | str:
    sequence = corpus_state(library.database).sequence
    papers = load_papers(library.database, keys[:SAMPLE_SIZE], sequence)
    return table({"id": paper.id, "title": paper.title} for paper in papers)

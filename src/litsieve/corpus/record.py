"""One paper as a source describes it, before it meets the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum


class Authority(IntEnum):
    """How far a source is trusted when two of them disagree about a paper."""

    EXPORT = 0
    """A reference manager, a literature database or a spreadsheet."""
    SNAPSHOT = 1
    """Parquet or JSON lines in litsieve's own layout."""
    ARXIV = 2
    """arXiv's own record: OAI or the Kaggle snapshot."""


@dataclass(slots=True)
class Record:
    """`None` means that the source does not say; an empty text, that there is none.

    A record with no title only names a paper, as a line in a list of ids does.
    """

    title: str = ""
    abstract: str = ""
    arxiv_id: str | None = None
    """Without its version."""
    doi: str | None = None
    """The publisher's DOI in lower case; never arXiv's own, which is an `arxiv_id`."""
    source_id: str | None = None
    """The id that a file gave the paper, if it is neither of the above."""
    authors: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    submitted: date | None = None
    """The first version's date. A bare year or month stands as its first day."""
    announced: date | None = None
    modified: date | None = None
    """arXiv's datestamp, which orders two of its records for one paper."""
    comments: str | None = None
    journal_ref: str | None = None
    withdrawn: bool | None = None
    authority: Authority = Authority.EXPORT
    vector: bytes | None = None
    """The int8 embedding of this title and abstract."""
    where: str = ""
    """The place in the file, for messages: 'line 12' or 'row 3'."""
    cells: Sequence[tuple[str, object]] = field(default=(), compare=False, repr=False)
    """Its columns or tags by the file's own names, which may repeat. The corpus keeps none."""


@dataclass(frozen=True, slots=True)
class Refusal:
    """A record that could not be used."""

    where: str
    reason: str

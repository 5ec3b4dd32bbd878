"""A paper's references or citers, and what a service must do to give them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

ServiceName = Literal["semantic_scholar", "openalex"]
Direction = Literal["references", "citers"]
SERVICE_TITLES: dict[ServiceName, str] = {
    "semantic_scholar": "Semantic Scholar",
    "openalex": "OpenAlex",
}


class Work(NamedTuple):
    id: str
    """The corpus's id for a paper asked about, and the service's for a neighbour."""
    arxiv_id: str | None
    doi: str | None


@dataclass(frozen=True)
class Entry:
    """A service's record of a paper."""

    handles: tuple[str, ...]
    """Two, where a preprint and its published form are separate records."""
    counts: Mapping[Direction, int]


@dataclass(frozen=True)
class CitationList:
    state: Literal["listed", "withheld", "unknown"]
    neighbours: Sequence[Work] = ()
    unresolved: int = 0
    """Entries that the service could not match to a paper."""
    missing: int = 0
    """How far the list falls short of the service's own count."""


class Service(Protocol):
    def look_up(self, papers: Sequence[Work]) -> dict[str, Entry]:
        """By id. A paper that the service does not know is left out."""

    def lists(
        self, entries: Mapping[str, Entry], direction: Direction
    ) -> Iterator[tuple[str, CitationList]]:
        """Each paper's list, as soon as it has arrived."""

"""Deciding, for a group of records, which papers they add to the corpus and which they change."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from litsieve.corpus.merging import arxiv_ids_differ, is_same_work, merge, text_digest, title_key
from litsieve.corpus.record import Record


@dataclass(slots=True)
class Entry:
    """A paper while records are being applied to it."""

    key: int
    id: str
    record: Record
    title_key: int
    stored: Record | None
    """As the database has it. None for a new paper."""
    absorbed: bool = False
    """It proved to be the same work as another paper, and leaves the corpus."""


class Matcher:
    def __init__(
        self, stored: Iterable[Entry], last_key: int, id_is_taken: Callable[[str], bool]
    ) -> None:
        """`stored` holds every paper that shares an id, DOI or title with a coming record."""
        self.entries = list(stored)
        self.last_key = last_key
        self._id_is_taken = id_is_taken
        self._by_id: dict[str, Entry] = {}
        self._by_doi: defaultdict[str, list[Entry]] = defaultdict(list)
        self._by_title: defaultdict[int, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._register(entry)

    def find(self, record: Record, title: int) -> Entry | None:
        if record.arxiv_id in self._by_id:
            return self._by_id[record.arxiv_id]
        if same_doi := self._with_doi_of(record):
            return same_doi[0]
        if not record.title:
            return self._by_id.get(record.source_id or "")
        namesakes = [
            entry
            for entry in self._by_title.get(title, ())
            if not entry.absorbed and is_same_work(entry.record, record)
        ]
        return max(namesakes, key=lambda entry: _likeness(entry.record, record), default=None)

    def add(self, record: Record, title: int, origin: str) -> Entry:
        self.last_key += 1
        entry = Entry(self.last_key, self._new_id(record, origin), record, title, None)
        self.entries.append(entry)
        self._register(entry)
        return entry

    def update(self, entry: Entry, record: Record) -> None:
        before = entry.record
        entry.record = merge(before, record, is_revision(entry, record))
        # A record with both an arXiv id and a DOI can show that two papers are one.
        for twin in self._with_doi_of(entry.record):
            if twin is not entry and not twin.record.arxiv_id:
                entry.record = merge(entry.record, twin.record, is_revision=False)
                twin.absorbed = True
        entry.id = entry.record.arxiv_id or entry.id
        if entry.record.title != before.title:
            entry.title_key = title_key(entry.record.title)
        self._register(entry)

    def _with_doi_of(self, record: Record) -> list[Entry]:
        return [
            entry
            for entry in self._by_doi.get(record.doi or "", ())
            if not entry.absorbed and not arxiv_ids_differ(entry.record, record)
        ]

    def _register(self, entry: Entry) -> None:
        self._by_id[entry.id] = entry
        self._by_title[entry.title_key].append(entry)
        if entry.record.doi:
            self._by_doi[entry.record.doi].append(entry)

    def _new_id(self, record: Record, origin: str) -> str:
        plain = plain_id(record)
        if plain not in self._by_id:
            return plain
        # Another file used this id first, as when both number their rows from 1.
        names = (f"{origin}:{plain}" if n == 1 else f"{origin}-{n}:{plain}" for n in count(1))
        return next(n for n in names if n not in self._by_id and not self._id_is_taken(n))


def plain_id(record: Record) -> str:
    """The id that a new paper gets if no other has it."""
    return (
        record.arxiv_id or record.source_id or record.doi or f"paper-{text_digest(record).hex[:10]}"
    )


def is_revision(entry: Entry, record: Record) -> bool:
    """Whether the record comes under the id that the paper already has."""
    own_source_id = record.source_id and record.source_id == entry.record.source_id
    return bool(own_source_id) or plain_id(record) == entry.id


def _likeness(stored: Record, incoming: Record) -> tuple[bool, bool]:
    return stored.source_id == incoming.source_id, stored.abstract == incoming.abstract

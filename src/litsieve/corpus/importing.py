"""Importing files into the corpus, a few thousand records to a transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path

from litsieve.corpus.categories import expand_category
from litsieve.corpus.ingest import Ingest, Tally
from litsieve.corpus.matching import Entry
from litsieve.corpus.readers import Source
from litsieve.corpus.record import Record, Refusal
from litsieve.errors import InputError, ServiceError
from litsieve.progress import progress
from litsieve.store.database import Database

_CHUNK = 5_000
_FETCH_ATTEMPTS = 2

Stored = list[tuple[Record, Entry]]


@dataclass(frozen=True)
class Selection:
    """Which records to take. One that lacks the field asked about is not taken."""

    categories: frozenset[str] = frozenset()
    since: date | None = None
    until: date | None = None

    @classmethod
    def of(cls, categories: Sequence[str], since: date | None, until: date | None) -> "Selection":
        if since and until and since > until:
            raise InputError(f"--since ({since}) is after --until ({until}). Swap them.")
        expanded = frozenset(name for given in categories for name in expand_category(given))
        return cls(expanded, since, until)

    def takes(self, record: Record) -> bool:
        if self.categories and self.categories.isdisjoint(record.categories):
            return False
        if not record.submitted:
            return not (self.since or self.until)
        return (self.since or date.min) <= record.submitted <= (self.until or date.max)


class FileImport:
    def __init__(
        self,
        database: Database,
        selection: Selection | None = None,
        most_fetched: int | None = None,
    ) -> None:
        self._database, self._ingest = database, Ingest(database)
        self._selection, self._most_fetched = selection or Selection(), most_fetched

    def store(self, path: Path, source: Source) -> Iterator[Stored]:
        """Yields each chunk's records with their papers, once they are stored."""
        absent: list[Record] = []
        with progress(f"Importing {path.name}", source.total, "records") as bar:
            while chunk := list(islice(source.records, _CHUNK)):
                records = []
                for one in chunk:
                    if isinstance(one, Refusal):
                        self._refuse(path, one.where, one.reason)
                    elif not one.title or self._selection.takes(one):
                        records.append(one)
                    else:
                        self._ingest.tally.skipped += 1
                pairs = list(zip(records, self._ingest.store(records, path.stem), strict=True))
                absent += [record for record, entry in pairs if not entry]
                yield [(record, entry) for record, entry in pairs if entry]
                bar.update(len(chunk))
        if absent:
            yield self._fetch(path, absent)

    def finish(self) -> Tally:
        return self._ingest.finish()

    def _fetch(self, path: Path, records: list[Record]) -> Stored:
        """For records that only name a paper, and one that the corpus lacks."""
        from litsieve.corpus.harvest import fetch_papers

        ids = list(dict.fromkeys(record.arxiv_id for record in records if record.arxiv_id))
        why = "arXiv has no such paper"
        if self._most_fetched is not None and len(ids) > self._most_fetched:
            why = "it is not in the corpus; import the file to fetch it from arXiv"
        else:
            try:
                fetch_papers(self._database, self._ingest, ids, _FETCH_ATTEMPTS)
            except ServiceError:
                why = "it is not in the corpus, and arXiv did not answer; import the file again"
        # The fetch has counted these, so this look-up keeps a tally of its own.
        pairs = list(zip(records, Ingest(self._database).store(records, path.stem), strict=True))
        for record, entry in pairs:
            if not entry:
                name = record.arxiv_id or record.doi or record.source_id
                lacking = "it is not in the corpus, and the record has no title"
                self._refuse(path, record.where, f"{name}: {why if record.arxiv_id else lacking}")
        return [(record, entry) for record, entry in pairs if entry]

    def _refuse(self, path: Path, where: str, reason: str) -> None:
        self._ingest.tally.refusals.append(Refusal(f"{path.name}, {where}", reason))

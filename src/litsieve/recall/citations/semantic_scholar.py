"""Semantic Scholar's Graph API."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any, TypeVar
from urllib.parse import quote

from litsieve.corpus.identifiers import parse_arxiv_id, parse_doi
from litsieve.recall.citations.client import Client, Manners, RefusedError, TooHeavyError
from litsieve.recall.citations.lists import CitationList, Direction, Entry, Work

T = TypeVar("T")
Listed = list[Work | None]
"""None is an entry that the service could not match to a paper."""

# The limit is one request a second, but exactly that still draws refusals.
MANNERS = Manners(1.5, "x-api-key", "", bad_key=(401, 403), too_fast=(429,))
_MOST_IDS = 500
_PAGE = 1_000
# No query reaches further, and a batch's lists are cut there without an error.
_REACH = 9_999
_MOST_IN_BATCH = 8_000
_FIELDS: dict[Direction, tuple[str, str]] = {
    "references": ("references", "citedPaper"),
    "citers": ("citations", "citingPaper"),
}


@dataclass(frozen=True)
class _Page:
    works: Listed | None
    has_more: bool


class SemanticScholar:
    def __init__(self, client: Client) -> None:
        self._client = client

    def look_up(self, papers: Sequence[Work]) -> dict[str, Entry]:
        found = self._entries({one.id: f"ARXIV:{one.arxiv_id}" for one in papers if one.arxiv_id})
        others = {one.id: f"DOI:{one.doi}" for one in papers if one.doi and one.id not in found}
        return found | self._entries(others)

    def lists(
        self, entries: Mapping[str, Entry], direction: Direction
    ) -> Iterator[tuple[str, CitationList]]:
        field = _FIELDS[direction][0]
        counts = {paper: entry.counts[direction] for paper, entry in entries.items()}
        to_page = [paper for paper, count in counts.items() if count >= _PAGE]

        def read(record: Any) -> Listed | None:
            return None if record[field] is None else [_work(one) for one in record[field]]

        for batch in _batches({paper: count for paper, count in counts.items() if count < _PAGE}):
            handles = {paper: entries[paper].handles[0] for paper in batch}
            found = self._batch(handles, f"{field}.externalIds", read)
            # A count can be wrongly low, so it cannot clear a list that reached a cap.
            capped = sum(len(works or ()) for works in found.values()) >= _REACH
            for paper in batch:
                works = found.get(paper)
                if paper in found and works is None:
                    yield paper, CitationList("withheld")
                elif works is None or capped or not counts[paper] <= len(works) < _PAGE:
                    to_page.append(paper)
                else:
                    yield paper, _as_list(works, counts[paper])
        for paper in to_page:
            yield paper, self._paged(entries[paper].handles[0], direction, counts[paper])

    def _entries(self, names: Mapping[str, str]) -> dict[str, Entry]:
        def read(record: Any) -> Entry:
            references, citers = record["referenceCount"], record["citationCount"]
            counts: dict[Direction, int] = {
                "references": int(references or 0),
                "citers": int(citers or 0),
            }
            return Entry((str(record["paperId"]),), counts)

        found: dict[str, Entry] = {}
        for batch in _batches(dict.fromkeys(names, 0)):
            wanted = {paper: names[paper] for paper in batch}
            found |= self._batch(wanted, "referenceCount,citationCount", read)
        return found

    def _batch(
        self, names: Mapping[str, str], fields: str, read: Callable[[Any], T]
    ) -> dict[str, T]:
        def read_all(reply: Any) -> dict[str, T]:
            pairs = zip(names, reply, strict=True)
            return {paper: read(record) for paper, record in pairs if record is not None}

        body = {"ids": list(names.values())}
        try:
            return self._client.ask(
                "/paper/batch", {"fields": fields}, read_all, body, can_split=len(names) > 1
            )
        except TooHeavyError:
            pairs, half = list(names.items()), len(names) // 2
            first = self._batch(dict(pairs[:half]), fields, read)
            return first | self._batch(dict(pairs[half:]), fields, read)
        except RefusedError as error:
            if error.status == 400 and "no valid" in error.body.lower():
                return {}
            raise

    def _paged(self, handle: str, direction: Direction, count: int) -> CitationList:
        try:
            whole = self._pages(handle, direction, {})
        except RefusedError as error:
            if error.status == 404:
                return CitationList("unknown")
            raise
        if whole.works is None:
            return CitationList("withheld")
        works = whole.works
        if direction == "citers" and len(works) >= _REACH:
            last_day = date(datetime.now(UTC).year + 1, 12, 31)
            dated = self._citers_between(handle, date(1900, 1, 1), last_day)
            works = [*works, *filter(None, dated)]
        # A further page proves one more entry, whatever the count said.
        return _as_list(works, max(count, len(whole.works) + whole.has_more))

    def _citers_between(self, handle: str, first: date, last: date) -> Listed:
        """Halves the span until each part is within a query's reach."""
        middle = first + (last - first) // 2
        halves = [(first, middle), (middle + timedelta(days=1), last)]
        spans = [{"publicationDateOrYear": f"{since}:{until}"} for since, until in halves]
        furthest = [self._page(handle, "citers", span, _REACH - 1).works for span in spans]
        if furthest[0] and furthest[0] == furthest[1]:
            # One paper in both halves: the service ignores the dates.
            return []
        works: Listed = []
        for (since, until), span, is_full in zip(halves, spans, furthest, strict=True):
            if is_full and since < until:
                works += self._citers_between(handle, since, until)
            else:
                works += self._pages(handle, "citers", span).works or []
        return works

    def _pages(self, handle: str, direction: Direction, span: Mapping[str, str]) -> _Page:
        works: Listed = []
        for offset in range(0, _REACH, _PAGE):
            page = self._page(handle, direction, span, offset)
            if page.works is None and not offset:
                return page
            works += page.works or []
            if not page.has_more:
                break
        return _Page(works, page.has_more)

    def _page(
        self, handle: str, direction: Direction, span: Mapping[str, str], offset: int
    ) -> _Page:
        field, item = _FIELDS[direction]

        def read(reply: Any) -> _Page:
            works = None if reply["data"] is None else [_work(one[item]) for one in reply["data"]]
            return _Page(works, reply.get("next") is not None)

        paging = {"offset": offset, "limit": min(_PAGE, _REACH - offset)}
        path = f"/paper/{quote(handle, safe='')}/{field}"
        return self._client.ask(path, {"fields": "externalIds", **paging, **span}, read)


def _batches(counts: Mapping[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    total = 0
    for paper, count in counts.items():
        if len(batch) == _MOST_IDS or total + count > _MOST_IN_BATCH:
            yield batch
            batch, total = [], 0
        batch.append(paper)
        total += count
    if batch:
        yield batch


def _work(record: Any) -> Work | None:
    if not record or not record.get("paperId"):
        return None
    ids = record.get("externalIds") or {}
    doi = ids.get("DOI") or ""
    arxiv_id = parse_arxiv_id(ids.get("ArXiv") or "") or parse_arxiv_id(doi)
    return Work(str(record["paperId"]), arxiv_id, parse_doi(doi))


def _as_list(works: Listed, count: int) -> CitationList:
    neighbours, unresolved = list(dict.fromkeys(filter(None, works))), works.count(None)
    missing = max(0, count - len(neighbours) - unresolved)
    return CitationList("listed", neighbours, unresolved, missing)

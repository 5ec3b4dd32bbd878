"""OpenAlex's API of works."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx2

from litsieve.corpus.identifiers import parse_arxiv_id, parse_doi
from litsieve.errors import ServiceError
from litsieve.recall.citations.client import RESUME, Client, Manners, RefusedError
from litsieve.recall.citations.lists import CitationList, Direction, Entry, Work

_PAGE = 100
# Half of what a filter takes, which keeps the address short enough for any server.
_MOST_DOIS = 50
_FILTER_SIGNS = re.compile(r"[|,+]")
_RELATIONS: dict[Direction, str] = {"references": "cited_by", "citers": "cites"}
_OF_ENTRY = "id,doi,referenced_works,cited_by_count"
_OF_NEIGHBOUR = "id,doi,locations"


def _check_allowance(response: httpx2.Response) -> None:
    """A 429 means either too fast or that the day's allowance is spent. Only one soon passes."""
    with suppress(KeyError, ValueError):
        left = float(response.headers["x-ratelimit-remaining-usd"])
        cost = float(response.headers.get("x-ratelimit-cost-usd", 0))
        if response.status_code == 429 and (left <= 0 or left < cost):
            raise ServiceError(
                "OpenAlex's allowance for today is spent. It returns at 00:00 UTC, and is larger "
                f"with a free key in LITSIEVE_OPENALEX_API_KEY. {RESUME}"
            )


MANNERS = Manners(
    0.1,
    "Authorization",
    "Bearer ",
    bad_key=(401,),
    too_fast=(403, 429),
    follows_redirects=True,
    check=_check_allowance,
)


@dataclass(frozen=True)
class _Record:
    work: Work
    doi: str
    references: frozenset[str]
    citers: int


class OpenAlex:
    def __init__(self, client: Client) -> None:
        self._client = client

    def look_up(self, papers: Sequence[Work]) -> dict[str, Entry]:
        dois = {
            paper.id: [paper.arxiv_id and f"10.48550/arxiv.{paper.arxiv_id}".lower(), paper.doi]
            for paper in papers
        }
        records = self._by_doi(sorted({doi for some in dois.values() for doi in some if doi}))
        entries = {}
        for paper, some in dois.items():
            if found := {one.work.id: one for doi in some if doi for one in records[doi]}:
                counts: dict[Direction, int] = {
                    "references": len({to for one in found.values() for to in one.references}),
                    "citers": max(one.citers for one in found.values()),
                }
                entries[paper] = Entry(tuple(found), counts)
        return entries

    def lists(
        self, entries: Mapping[str, Entry], direction: Direction
    ) -> Iterator[tuple[str, CitationList]]:
        for paper, entry in entries.items():
            works: dict[Work, None] = {}
            missing = 0
            # Each request costs allowance, and the look-up has seen the references themselves.
            for handle in entry.handles if direction == "citers" or entry.counts[direction] else ():
                records, count = self._all(f"{_RELATIONS[direction]}:{handle}", _OF_NEIGHBOUR)
                works |= dict.fromkeys(record.work for record in records)
                missing += max(0, count - len(records))
            # Some of a work's references name records that no longer exist.
            gone = (
                entry.counts[direction] - len(works) - missing if direction == "references" else 0
            )
            yield paper, CitationList("listed", list(works), max(0, gone), missing)

    def _by_doi(self, dois: Sequence[str]) -> defaultdict[str, list[_Record]]:
        found: defaultdict[str, list[_Record]] = defaultdict(list)
        plain = [doi for doi in dois if not _FILTER_SIGNS.search(doi)]
        for start in range(0, len(plain), _MOST_DOIS):
            wanted = "|".join(plain[start : start + _MOST_DOIS])
            for record in self._all(f"doi:{wanted}", _OF_ENTRY)[0]:
                found[record.doi].append(record)
        for doi in filter(_FILTER_SIGNS.search, dois):
            path = f"/works/doi:{quote(doi, safe='')}"
            try:
                found[doi].append(self._client.ask(path, {"select": _OF_ENTRY}, _record))
            except RefusedError as error:
                if error.status != 404:
                    raise
        return found

    def _all(self, condition: str, fields: str) -> tuple[list[_Record], int]:
        """The works that meet a condition, and how many the service says there are."""

        def read(reply: Any) -> tuple[list[_Record], int, str | None]:
            meta = reply["meta"]
            return list(map(_record, reply["results"])), int(meta["count"]), meta.get("next_cursor")

        # Without include_xpac, many works of repositories are left out.
        asked = {"filter": condition, "select": fields, "include_xpac": "true"}
        records: list[_Record] = []
        cursor = "*"
        while True:
            paging: dict[str, str | int] = {"per_page": _PAGE, "cursor": cursor}
            page, count, following = self._client.ask("/works", {**asked, **paging}, read)
            records += page
            if not page or not following or len(records) >= count:
                return records, count
            cursor = following


def _record(work: Any) -> _Record:
    doi = re.sub(r"^https?://doi\.org/", "", (work.get("doi") or "").lower())
    pages = [location.get("landing_page_url") or "" for location in work.get("locations") or ()]
    arxiv_id = next(filter(None, map(parse_arxiv_id, [doi, *pages])), None)
    return _Record(
        Work(work["id"].rpartition("/")[2], arxiv_id, parse_doi(doi)),
        doi,
        frozenset(work.get("referenced_works") or ()),
        int(work.get("cited_by_count") or 0),
    )

"""Lists from the database, fetched first where they are absent or old."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta

from psycopg.types.json import Jsonb

from litsieve.errors import InputError
from litsieve.progress import progress
from litsieve.recall.citations.lists import (
    SERVICE_TITLES,
    CitationList,
    Direction,
    Service,
    ServiceName,
    Work,
)
from litsieve.store.database import Database

MOST_LINKS = 500_000
"""In one step of an expansion."""
_LIFETIMES = {"settled": timedelta(days=90), "changing": timedelta(days=7)}


class ListCache:
    def __init__(self, database: Database, service: ServiceName) -> None:
        self._database, self._service = database, service
        self._title = SERVICE_TITLES[service]

    def read(self, papers: Sequence[Work], direction: Direction) -> dict[str, CitationList]:
        rows = self._database.rows("citations.lists", self._wanted(papers, direction))
        return {
            paper: CitationList(state, [Work(*one) for one in neighbours], unresolved, missing)
            for paper, state, neighbours, unresolved, missing in rows
        }

    def refresh(self, papers: Sequence[Work], directions: Sequence[Direction]) -> None:
        """Each list is stored as it arrives, so an interruption loses only the one under way."""
        if not any(self._due(papers, directions)[0].values()):
            return
        waiting = f"Waiting for another process to finish asking {self._title}."
        with self._database.lock(f"citations:{self._service}", waiting), self._open() as service:
            due, links = self._due(papers, directions)
            entries = service.look_up(sorted({paper for some in due.values() for paper in some}))
            known = {
                direction: {paper.id: entries[paper.id] for paper in some if paper.id in entries}
                for direction, some in due.items()
            }
            links += sum(one.counts[way] for way, some in known.items() for one in some.values())
            if links > MOST_LINKS:
                raise InputError(
                    f"These {len(papers):,} papers have {links:,} {' and '.join(directions)}; the "
                    f"limit for one step is {MOST_LINKS:,}. Leave out the most cited, lower "
                    "`depth`, or use `direction: references`."
                )
            with progress(f"Asking {self._title}", sum(map(len, known.values())), "lists") as bar:
                for direction, some in due.items():
                    for paper in some:
                        if paper.id not in entries:
                            self._save(paper.id, direction, CitationList("unknown"))
                    for paper_id, found in service.lists(known[direction], direction):
                        self._save(paper_id, direction, found)
                        bar.update()

    def _due(
        self, papers: Sequence[Work], directions: Sequence[Direction]
    ) -> tuple[dict[Direction, list[Work]], int]:
        """The papers to ask about, and how many links the others have."""
        due, links = {}, 0
        for direction in directions:
            wanted = self._wanted(papers, direction) | _LIFETIMES
            fresh = self._database.mapping("citations.fresh_lengths", wanted)
            due[direction] = [paper for paper in papers if paper.id not in fresh]
            links += sum(fresh.values())
        return due, links

    def _wanted(self, papers: Sequence[Work], direction: Direction) -> dict[str, object]:
        ids = [paper.id for paper in papers]
        return {"service": self._service, "direction": direction, "papers": ids}

    def _save(self, paper: str, direction: Direction, found: CitationList) -> None:
        name = {"service": self._service, "direction": direction, "paper": paper}
        columns = vars(found) | {"neighbours": Jsonb(found.neighbours)}
        self._database.run("citations.save_list", name | columns)

    @contextmanager
    def _open(self) -> Iterator[Service]:
        from litsieve.recall.citations import openalex, semantic_scholar
        from litsieve.recall.citations.client import Client

        is_openalex = self._service == "openalex"
        manners = openalex.MANNERS if is_openalex else semantic_scholar.MANNERS
        with closing(Client(self._database, self._service, manners)) as client:
            yield (openalex.OpenAlex if is_openalex else semantic_scholar.SemanticScholar)(client)

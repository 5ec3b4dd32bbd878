"""Walking from seeds along references and citers, and counting what the walk could not see."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from psycopg import sql

from litsieve.corpus.membership import member_keys
from litsieve.corpus.papers import find_papers
from litsieve.corpus.scope import Scope
from litsieve.errors import InputError
from litsieve.recall.citations.cache import ListCache
from litsieve.recall.citations.lists import CitationList, Direction, ServiceName, Work
from litsieve.store.database import Database
from litsieve.store.queries import query

MOST_EXPANDED = 5_000
"""Papers whose lists one expansion reads, over all its steps."""


@dataclass
class Expansion:
    found: set[int] = field(default_factory=set)
    expanded: int = 0
    nameless: set[str] = field(default_factory=set)
    """Papers with neither an arXiv id nor a DOI to ask by."""
    unknown: set[str] = field(default_factory=set)
    withheld: defaultdict[Direction, set[str]] = field(default_factory=lambda: defaultdict(set))
    cut: defaultdict[Direction, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    """How many entries each list lacks."""
    without_references: set[str] = field(default_factory=set)
    unresolved: int = 0
    outside: Counter[Work] = field(default_factory=Counter)
    """Neighbours that the corpus lacks, and how many lists name each."""

    def count_gaps(self, paper: str, direction: Direction, listed: CitationList) -> None:
        self.unresolved += listed.unresolved
        if listed.state == "unknown":
            self.unknown.add(paper)
        elif listed.state == "withheld":
            self.withheld[direction].add(paper)
        elif listed.missing:
            self.cut[direction][paper] = listed.missing
        elif direction == "references" and not (listed.neighbours or listed.unresolved):
            self.without_references.add(paper)


def expand(
    database: Database,
    service: ServiceName,
    seeds: Scope,
    directions: Sequence[Direction],
    depth: int,
    sequence: int,
) -> Expansion:
    """Only papers of the corpus at `sequence` are found, and only they lead further."""
    cache, result = ListCache(database, service), Expansion()
    _check_size(seeds.count(database), step=1)
    frontier = set(member_keys(database, seeds).tolist())
    visited: set[int] = set()
    for step in range(1, depth + 1):
        visited |= frontier
        _check_size(len(visited), step)
        papers = _names(database, frontier, sequence)
        result.nameless |= {paper.id for paper in papers if not (paper.arxiv_id or paper.doi)}
        papers = [paper for paper in papers if paper.id not in result.nameless]
        cache.refresh(papers, directions)
        links: Counter[Work] = Counter()
        for direction in directions:
            for paper, listed in cache.read(papers, direction).items():
                result.count_gaps(paper, direction, listed)
                links.update(listed.neighbours)
        _place(database, links, sequence, result)
        frontier = result.found - visited
    result.expanded = len(visited)
    return result


def _check_size(papers: int, step: int) -> None:
    if papers > MOST_EXPANDED:
        cure = "Narrow the seeds" if step == 1 else f"Use `depth: {step - 1}`, or fewer seeds"
        raise InputError(
            f"Step {step} of `citations` would bring it to the lists of {papers:,} papers; the "
            f"limit is {MOST_EXPANDED:,}. {cure}, such as a screened set."
        )


def _names(database: Database, keys: Collection[int], sequence: int) -> list[Work]:
    statement = query("citations.names", sequence=sql.Literal(sequence))
    return [Work(*row) for row in database.rows(statement, [list(keys)])]


def _place(database: Database, links: Counter[Work], sequence: int, result: Expansion) -> None:
    names = {name for work in links for name in (work.arxiv_id, work.doi) if name}
    keys = find_papers(database, list(names), sequence)
    inside, absent = set(), []
    for work in links:
        if found := {key for name in (work.arxiv_id, work.doi) if (key := keys.get(name or ""))}:
            result.found |= found
            inside.add(work.id)
        else:
            absent.append(work)
    # A list keeps a neighbour's earlier form too, from before the service learnt its arXiv id.
    result.outside.update({work: links[work] for work in absent if work.id not in inside})

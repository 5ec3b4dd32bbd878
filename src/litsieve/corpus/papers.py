"""Looking up the corpus and its papers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from psycopg import sql

from litsieve.corpus.identifiers import canonical_id
from litsieve.errors import InputError
from litsieve.store.database import Database
from litsieve.store.queries import query


@dataclass(frozen=True)
class CorpusState:
    sequence: int
    """Rises with every change to any paper."""
    papers: int
    last_key: int


@dataclass(frozen=True, slots=True)
class Paper:
    key: int
    id: str
    title: str
    abstract: str
    submitted: date | None
    text: UUID
    """The digest of title and abstract."""


def corpus_state(database: Database) -> CorpusState:
    return database.objects(CorpusState, "corpus.state")[0]


def require_papers(database: Database) -> CorpusState:
    state = corpus_state(database)
    if not state.papers:
        raise InputError(
            f"The corpus in {database.home} is empty. Fill it with `litsieve harvest` or "
            "`litsieve import FILE`, then run `litsieve index`; or try `litsieve demo`."
        )
    return state


def papers_by_year(database: Database) -> dict[int, int]:
    return database.mapping("corpus.papers_by_year")


def load_papers(database: Database, keys: Sequence[int], sequence: int) -> list[Paper]:
    """In the order of `keys`, as they were at `sequence`."""
    rows = database.rows(query("corpus.briefs", sequence=sql.Literal(sequence)), [list(keys)])
    return [Paper(*row) for row in rows]


def find_papers(database: Database, ids: Sequence[str], sequence: int) -> dict[str, int | None]:
    """The key of each id's paper, under the id's usual spelling. None if the corpus lacks it."""
    statement = query("corpus.find_papers", sequence=sql.Literal(sequence))
    return database.mapping(statement, [[canonical_id(text) for text in ids]])

"""The names that exports give to their columns and fields."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

# Within a role, the earliest name that has a value wins. Two-letter names are Web of Science's.
_NAMES = {
    "id": "id, paper id, record id, identifier, pmid, eid, ut, ut unique wos id",
    "arxiv": "arxiv id, arxiv, arxiv identifier, arxiv number, arxiv no, eprint",
    "doi": "doi, di, item doi, doi link, doi url",
    "title": "title, article title, document title, paper title, primary title, item title, ti,"
    " titles, paper name, paper, titel, titre, título",
    "abstract": "abstract, abstract note, abstract text, notes abstract, ab, abstracts, summary",
    "authors": "author full names, af, authors, author, author s, author names, first authors, au",
    "categories": "categories, category, arxiv categories, primary category, primary class",
    "submitted": "submitted, submission date, date submitted, submitted date, submitted on",
    "date": "date, publication date, published, published date, date published, pub date",
    "year": "year, publication year, pub year, year published, py",
    "month": "month",
    "announced": "announced",
    "modified": "modified",
    "comments": "comments",
    "journal_ref": "journal ref, journal reference",
    "withdrawn": "withdrawn",
    "authority": "authority",
    # Every value of these two roles is kept, to be searched for an id.
    "links": "url, link, urls, links, arxiv url, arxiv link, paper url, paper link, article url,"
    " pdf, pdf url, pdf link, full text url, entry id, ee, adsurl, biburl, link attachments",
    "venue": "journal, journal title, journal name, journal book, publication, publication title,"
    " source title, source, so, secondary title, venue, book title, volume, number, issue, pages,"
    " how published, publisher, archive prefix, archive location, archive id, bibcode, extra, note",
}
_GATHERED = frozenset({"links", "venue"})
_NAMING_ROLES = frozenset({"title", "id", "arxiv", "doi", "links"})


def name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


_RANKED_ROLES = {
    name_key(name): (rank, role)
    for role, names in _NAMES.items()
    for rank, name in enumerate(names.split(","))
}


class Columns:
    """Which role each column of a header plays. Case, spaces and punctuation do not count."""

    def __init__(self, names: Sequence[str]) -> None:
        ranked = sorted(
            (*_RANKED_ROLES[key], position)
            for position, key in enumerate(map(name_key, names))
            if key in _RANKED_ROLES
        )
        self.positions = [(role, position) for _, role, position in ranked]
        self.roles = frozenset(role for role, _ in self.positions)

    @property
    def can_name_a_paper(self) -> bool:
        return not self.roles.isdisjoint(_NAMING_ROLES)

    def pick(self, row: Sequence[Any]) -> dict[str, Any]:
        """The row's values by role. A role whose columns are all null is there, as None."""
        fields: dict[str, Any] = {}
        for role, position in self.positions:
            value = row[position]
            if role in _GATHERED:
                if value:
                    fields.setdefault(role, []).append(str(value))
            elif not fields.get(role):
                fields[role] = value
        return fields


def pick_fields(named: dict[str, Any]) -> dict[str, Any]:
    """The values by role, for formats in which each record names its own fields."""
    return _columns(tuple(named)).pick(tuple(named.values()))


@lru_cache(maxsize=1024)
def _columns(names: tuple[str, ...]) -> Columns:
    return Columns(names)

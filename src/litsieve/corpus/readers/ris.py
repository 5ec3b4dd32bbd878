"""RIS, and PubMed's MEDLINE format, which differs from it only in its tags.

rispy is not used: it gives no line numbers, and drops a record that lacks its closing tag.
"""

import re
from collections.abc import Iterator

from litsieve.corpus.authors import forenames_first
from litsieve.corpus.readers.fields import Fields, make_record
from litsieve.corpus.readers.source import Source
from litsieve.corpus.record import Authority, Record, Refusal

# The standard pads a tag to four characters. Typed and pasted files keep fewer or more spaces.
_TAGGED = re.compile(r"(?:\s{0,4}([A-Z][A-Z0-9])\s+|([A-Z]{3}) |([A-Z]{4}))[-–](?:\s+(.*))?")
_OPENING_TAGS = ("TY", "PMID")
_LINK_TAGS = ("UR", "L1", "L2", "LK")
_VENUE_TAGS = ("JO", "JF", "JA", "T2", "VL", "IS", "SP", "M1", "AN", "PB", "N1")

Tags = dict[str, list[str]]


def read(text: str) -> Source:
    entries = list(_entries(text))
    last = len(entries) - 1
    records = (
        _record(tags, f"line {line}", is_last=index == last)
        for index, (line, tags) in enumerate(entries)
    )
    return Source(records, total=len(entries))


def _entries(text: str) -> Iterator[tuple[int, Tags]]:
    tags: Tags = {}
    start, tag = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        match = _TAGGED.fullmatch(line.rstrip())
        if not match:
            if tags and line.strip():
                tags[tag][-1] += f"\n{line.strip()}"
            continue
        tag = match[1] or match[2] or match[3]
        # Ovid puts a `PMID` among RIS tags, so only a repeated opening tag opens a record.
        if tags and ("ER" in tags or (tag in _OPENING_TAGS and tag in tags)):
            yield start, tags
            tags = {}
        if not tags:
            start = number
        tags.setdefault(tag, []).append(match[4] or "")
    if tags:
        yield start, tags


def _record(tags: Tags, where: str, is_last: bool) -> Record | Refusal:
    if is_last and "TY" in tags and "ER" not in tags:
        return Refusal(where, "it has no closing 'ER  -' line, so the file may be cut off")
    cells = ((tag, value) for tag, values in tags.items() for value in values)
    return make_record(_fields(tags), where, Authority.EXPORT, cells=cells)


def _fields(tags: Tags) -> Fields:
    def every(*names: str) -> list[str]:
        return [value.strip() for name in names for value in tags.get(name, ()) if value.strip()]

    def first(*names: str) -> str | None:
        return next(iter(every(*names)), None)

    authors = every("FAU") or every("AU") or every("A1")
    medline_dois = [value for value in every("LID", "AID") if value.endswith("[doi]")]
    return {
        "id": first("PMID"),
        "title": first("TI", "T1", "CT", "BT", "BTI"),
        "abstract": " ".join(every("AB") or every("N2")),
        "authors": [forenames_first(name) for value in authors for name in value.split("\n")],
        "doi": " ".join([*every("DO", "DI"), *medline_dois]) or None,
        # In RIS `DP` names the database; in MEDLINE it is the date of publication.
        "date": first("DA", "Y1") if "TY" in tags else first("DP"),
        "year": first("PY", "Y1"),
        "links": every(*_LINK_TAGS),
        "venue": every(*_VENUE_TAGS),
    }

"""RIS, with the tags that Zotero and ASReview read."""

from collections.abc import Iterator
from typing import TextIO

from litsieve.reporting.export.names import name_parts
from litsieve.reporting.export.rows import Heading, Row, date_parts, hits, is_on_arxiv

_ASREVIEW = {"include": "ASReview_relevant", "exclude": "ASReview_irrelevant"}


def write(papers: Iterator[Row], heading: Heading, file: TextIO) -> None:
    # No header: Zotero knows RIS by a TY in its first lines.
    for row in papers:
        lines = [f"{tag}  - {value}\r\n" for tag, value in _tags(row, heading) if value]
        file.write("".join(lines) + "ER  - \r\n\r\n")


def _tags(row: Row, heading: Heading) -> list[tuple[str, str | None]]:
    on_arxiv, when = is_on_arxiv(row), date_parts(row["submitted"])
    remarks = "; ".join([f"{name}: {text}" for name, text in heading.annotations(row).items()])
    return [
        ("TY", "JOUR" if on_arxiv or row["doi"] else "GEN"),
        ("TI", row["title"]),
        *[("AU", _author(name)) for name in row["authors"]],
        ("PY", when[0] if when else None),
        ("DA", "/".join([*when, "", "", ""][:4]) if when else None),
        ("AB", row["abstract"]),
        ("T2", "arXiv" if on_arxiv else None),
        ("AN", f"arXiv:{row['id']}" if on_arxiv else None),
        ("DO", row["doi"]),
        ("UR", row["url"]),
        ("ID", row["id"]),
        *[("KW", word) for word in row["categories"]],
        *[("KW", f"label:{label}") for label in hits(row)],
        # Not N1, where ASReview looks for its own labels. Zotero reads a note as HTML.
        ("RN", remarks.replace("<", "&lt;")),
        ("N1", _ASREVIEW.get(row.get("decision") or "")),
    ]


def _author(name: str) -> str:
    if "," in name:
        return name
    surname, forenames, suffix = name_parts(name)
    return f"{surname}, {forenames}, {suffix}".rstrip(", ")

"""BibTeX that compiles, whatever the papers' text holds."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from textwrap import wrap
from typing import TextIO

from litsieve.corpus.folding import fold
from litsieve.reporting.export.latex import PREAMBLE, to_latex
from litsieve.reporting.export.names import name_parts
from litsieve.reporting.export.rows import Heading, Row, date_parts, hits, is_on_arxiv
from litsieve.store.digests import digest

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Styles print this field verbatim, so it cannot be escaped. The address still holds any other DOI.
_PLAIN_DOI = re.compile(r"[\w./:;()<>+-]+", re.ASCII)
# Nearly every list of authors, one a line: capitalised words, none of which BibTeX would misread.
_PLAIN_NAMES = re.compile(r"(?:(?!And\b|[JS]r\b)[A-Z][a-z]*+(?:-[A-Za-z]++)?+\.?+(?:[ \n]|\Z))++")
_NOT_A_PERSON = re.compile(r",|(?:^|[\s-])and(?:[\s-]|$)|^[\W_]|-$|^others$", re.IGNORECASE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ON_ARXIV = "  howpublished = {%s},\n  eprint = {%s},\n  archiveprefix = {arXiv},\n"


def write(papers: Iterator[Row], heading: Heading, file: TextIO) -> None:
    remarks = [f"{name.capitalize()}: {text}" for name, text in heading.remarks.items()]
    for remark in [f"{heading.title}: {heading.count:,} papers.", *remarks]:
        # BibTeX has no comments, and would read an entry from any @.
        file.writelines(f"% {line}\n" for line in wrap(remark.replace("@", "(at)"), 98))
    file.write(f"\n@preamble{{{{{PREAMBLE}}}}}\n")
    file.writelines(_entry(row, heading) for row in papers)


def _entry(row: Row, heading: Heading) -> str:
    """A key comes from the id alone, so it outlasts a new title and is the same in every export."""
    paper_id, doi = row["id"], row["doi"]
    if is_on_arxiv(row):
        key = f"arXiv:{paper_id}"
        source = _ON_ARXIV % (key, paper_id)
    else:
        stem = "-".join(re.findall(r"[a-z0-9]+", fold(paper_id)))[:40]
        key = f"{stem}:{digest(paper_id)[:10]}"
        source = "" if paper_id == doi else _field("id", to_latex(paper_id))
    if row["authors"]:
        people = _field("author", _authors(row["authors"]))
    else:
        # What styles sort and label by, for want of an author.
        people = _field("key", re.sub(r"[^a-z ]", "", fold(row["title"]))[:30].strip() or "a")
    annotations = heading.annotations(row).items()
    return "".join(
        [
            f"\n@misc{{{key},\n  title = {{{_protected(to_latex(row['title']))}}},\n",
            people,
            _date(row["submitted"]),
            source,
            _field("doi", doi) if doi and _PLAIN_DOI.fullmatch(doi) else "",
            _field("url", row["url"]),
            _field("abstract", to_latex(row["abstract"])),
            _listing("primaryclass", *row["categories"][:1]),
            _listing("categories", *row["categories"]),
            _listing("keywords", *hits(row)),
            *[f"  {name} = {{{to_latex(text)}}},\n" for name, text in annotations],
            "}\n",
        ]
    )


def _field(name: str, latex: str | None) -> str:
    return f"  {name} = {{{latex}}},\n" if latex else ""


@lru_cache(maxsize=2**13)
def _listing(name: str, *items: str) -> str:
    return _field(name, to_latex(", ".join(items)))


@lru_cache(maxsize=2**13)
def _date(day: date | None) -> str:
    parts = date_parts(day)
    month = f"  month = {_MONTHS[int(parts[1]) - 1]},\n" if len(parts) > 1 else ""
    return _field("year", "".join(parts[:1])) + month + _field("date", "-".join(parts))


def _authors(names: list[str]) -> str:
    if _PLAIN_NAMES.fullmatch("\n".join(names)):
        return " and ".join(names)
    return " and ".join([name if _PLAIN_NAMES.fullmatch(name) else _author(name) for name in names])


def _protected(latex: str) -> str:
    """Braces keep capitals and word order, unless a command comes straight after the first."""
    return f"{{{{}}{latex}}}" if latex.startswith("\\") else f"{{{latex}}}"


def _author(name: str) -> str:
    if _NOT_A_PERSON.search(name):
        return _protected(to_latex(name))
    surname, forenames, suffix = name_parts(name)
    text = to_latex(f"{surname}, {suffix}, {forenames}" if suffix else name, keep_markup=False)
    # BibTeX shortens a name to its first byte, but takes a braced command as one letter.
    return text if text.isascii() else _NOT_ASCII.sub(r"{\\relax{}\g<0>}", text)

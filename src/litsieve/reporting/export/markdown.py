"""Markdown: an "awesome" list, with a section for each label."""

import re
from array import array
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import TextIO

from litsieve.reporting.export.rows import Heading, Row, hits

_MARKUP = re.compile(r"[\\`*_\[\]<>&~$#|]")
_MOST_AUTHORS = 3
_NO_THEME = (None,)


def write(papers: Iterator[Row], heading: Heading, file: TextIO) -> None:
    file.write(f"# {escape(heading.title)}\n\n{heading.count:,} papers.\n\n")
    for name, remark in heading.remarks.items():
        file.write(f"**{name.capitalize()}:** {escape(remark)}\n\n")
    if heading.labels:
        _write_by_theme(papers, heading, file)
    else:
        file.writelines(_item(row, heading) for row in papers)


def _write_by_theme(papers: Iterator[Row], heading: Heading, file: TextIO) -> None:
    """The items wait in a temporary file, and only their places stay in memory."""
    places: dict[str | None, array[int]] = {theme: array("q") for theme in [*heading.labels, None]}
    with TemporaryFile() as items:
        end = 0
        for row in papers:
            for theme in hits(row) or _NO_THEME:
                places[theme].append(end)
            end += items.write(_item(row, heading).encode())
        sections = [
            (theme or "Other papers", some) for theme, some in places.items() if theme or some
        ]
        file.write("## Contents\n\n")
        taken = {_anchor(heading.title, set()), "contents"}
        for title, some in sections:
            file.write(f"- [{escape(title)}](#{_anchor(title, taken)}) ({len(some):,})\n")
        for title, some in sections:
            file.write(f"\n## {escape(title)}\n\n" + ("" if some else "No papers.\n"))
            for place in some:
                items.seek(place)
                file.write(items.readline().decode())


def _item(row: Row, heading: Heading) -> str:
    title, url, authors = escape(row["title"]), row["url"], row["authors"]
    link = f"[{title}]({url.replace('(', '%28').replace(')', '%29')})" if url else f"**{title}**"
    people = ", ".join(authors) if len(authors) <= _MOST_AUTHORS else f"{authors[0]} et al."
    source = ", ".join(filter(None, [people, row["submitted"] and str(row["submitted"].year)]))
    remarks = [
        f"{name.replace('_', ' ')}: {text}"
        for name, text in heading.annotations(row).items()
        if name not in heading.shared
    ]
    about = f"{source} ({'; '.join(remarks)})".lstrip() if remarks else source
    return f"- {link} - {escape(about)}\n" if about else f"- {link}\n"


def escape(text: str) -> str:
    return _MARKUP.sub(lambda sign: "\\" + sign[0], text.replace("\n", " "))


def _anchor(title: str, taken: set[str]) -> str:
    """As GitHub makes it, numbering those that repeat."""
    anchor = stem = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
    number = 0
    while anchor in taken:
        number += 1
        anchor = f"{stem}-{number}"
    taken.add(anchor)
    return anchor

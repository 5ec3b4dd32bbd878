"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from litsieve.corpus.authors import forenames_first
from litsieve.corpus.readers.columns import pick_fields
from litsieve.corpus.readers.fields import make_record
from litsieve.corpus.readers.source import Source
from litsieve.corpus.record import Authority, Record, Refusal
from litsieve.corpus.tex import MATHEMATICS, decode_accents

# What the parser would log is reported as refusals.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_MARKUP = re.compile(
    rf"""(?P<mathematics>{MATHEMATICS})
       | \\(?P<command>[A-Za-z]+)(?P<has_argument>(?=\{{[^}}]))?
       | \\(?P<escaped>.) | [{{}}] | (?P<tie>(?<=[\w.])~(?=\S))""",
    re.VERBOSE | re.DOTALL,
)
_FONT_SWITCHES = frozenset({"bf", "em", "it", "rm", "sc", "sf", "sl", "tt", "relax", "protect"})
_STRAY_TITLE = re.compile(r"^[ \t]*title\s*=", re.IGNORECASE | re.MULTILINE)


def read(text: str) -> Source:
    records = list(_records(bibtexparser.parse_string(text).blocks))
    return Source(iter(records), total=len(records))


def _records(blocks: list[Block]) -> Iterator[Record | Refusal]:
    for block in blocks:
        where = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, Entry):
            yield _record(block, where)
        elif isinstance(block, ParsingFailedBlock):
            # A repeated key or field does no harm here.
            if isinstance(block.ignore_error_block, Entry):
                yield _record(block.ignore_error_block, where)
            elif block.ignore_error_block is None:
                yield Refusal(where, "the entry is malformed; check its braces, quotes and commas")
        elif isinstance(block, ImplicitComment) and _STRAY_TITLE.search(block.comment):
            yield Refusal(where, "a title stands outside any entry; check the '@' and the braces")


def _record(entry: Entry, where: str) -> Record | Refusal:
    named = {field.key.lower(): str(field.value).strip() for field in entry.fields}
    authors = split_multiple_persons_names(named.pop("author", ""))
    fields = pick_fields({name: _plain(value) or None for name, value in named.items()})
    fields["authors"] = [_name(author) for author in authors if author != "others"]
    return make_record(fields, where, Authority.EXPORT)


def _name(author: str) -> str:
    is_institution = re.fullmatch(r"\{[^{}]*\}", author)
    return _plain(author) if is_institution else forenames_first(_plain(author))


def _plain(value: str) -> str:
    """The text without TeX markup; mathematics stays.

    pylatexenc gets one command at a time: given a whole abstract, it would drop everything
    after a bare `%`, and every command that it does not know.
    """
    return _MARKUP.sub(_replace, decode_accents(value))


def _replace(markup: re.Match[str]) -> str:
    if command := markup["command"]:
        is_styling = markup["has_argument"] is not None or command in _FONT_SWITCHES
        return "" if is_styling else _symbol(command)
    if escaped := markup["escaped"]:
        return "" if escaped in "-/" else " " if escaped in "\\,;" else escaped
    return markup["mathematics"] or (" " if markup["tie"] else "")


@lru_cache(maxsize=1024)
def _symbol(command: str) -> str:
    symbol: str = LatexNodes2Text().latex_to_text(f"\\{command}{{}}{{}}")
    return symbol or command

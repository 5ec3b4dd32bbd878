"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String
from pylatexenc.latex2text import get_default_latex_context_db

from litsieve.corpus.authors import forenames_first
from litsieve.corpus.readers.columns import pick_fields
from litsieve.corpus.readers.fields import make_record
from litsieve.corpus.readers.source import Source
from litsieve.corpus.readers.text import clean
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
_KNOWN_COMMANDS = get_default_latex_context_db()
# Reference managers write these, and pylatexenc lacks them.
_ESCAPES = {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textunderscore": "_",
    "textasciicircum": "^",
    "textpercent": "%",
}
_FONT_SWITCHES = frozenset({"bf", "em", "it", "rm", "sc", "sf", "sl", "tt", "relax", "protect"})
_VALUE_TOKEN = re.compile(r"""[{}"]|(?:\\.?|[^{}"\\])+""", re.DOTALL)
_COMMENTED_OUT = re.compile(r"^[ \t]*%[% \t]*(?:@|[\w-]+[ \t]*=|\}[ \t]*$).*", re.MULTILINE)
_REMARK = re.compile(r"%.*")
_MALFORMED = "the entry is malformed; check its key, braces, quotes and commas"
_STRAY_TITLE = re.compile(r"^[ \t]*title\s*=", re.IGNORECASE | re.MULTILINE)


def read(text: str) -> Source:
    # The default parse stack would take a value with a comma missing after it for one long value.
    library = parse_string(_COMMENTED_OUT.sub("", text), parse_stack=[])
    records = list(_records(library.blocks))
    return Source(iter(records), total=len(records))


def _records(blocks: list[Block]) -> Iterator[Record | Refusal]:
    strings: dict[str, str] = {}
    for block in blocks:
        where = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, ParsingFailedBlock):
            # A repeated key or field does no harm here.
            block = block.ignore_error_block or block
        if isinstance(block, String):
            strings[block.key.lower()] = _expand(block.value, strings) or ""
        elif isinstance(block, Entry):
            yield _record(block, strings, where)
        elif isinstance(block, ParsingFailedBlock):
            yield Refusal(where, _MALFORMED)
        elif isinstance(block, ImplicitComment) and _STRAY_TITLE.search(block.comment):
            yield Refusal(where, "a title stands outside any entry; check the '@' and the braces")


def _record(entry: Entry, strings: dict[str, str], where: str) -> Record | Refusal:
    named: dict[str, str] = {}
    for field in entry.fields:
        # A `% remark` after a value ends up in front of the next field's name.
        name = _REMARK.sub("", field.key).strip().lower()
        value = _expand(field.value, strings)
        if value is None or "\n" in name:
            return Refusal(where, _MALFORMED)
        named.setdefault(name, clean(value))
    authors = split_multiple_persons_names(named.pop("author", ""))
    fields = pick_fields({name: _plain(value) or None for name, value in named.items()})
    fields["authors"] = [_name(author) for author in authors if author != "others"]
    return make_record(fields, where, Authority.EXPORT, cells=named.items())


def _expand(value: str, strings: dict[str, str]) -> str | None:
    """The text of `{a} # name # "b"`, or None if another field has run into it."""
    pieces: list[str] = []
    depth, quoted = 0, False
    for token in _VALUE_TOKEN.findall(value):
        was_inside = depth > 0 or quoted
        depth += (token == "{") - (token == "}")
        quoted ^= token == '"' and depth == 0
        if depth > 0 or quoted:
            pieces.append(token if was_inside else "")
        elif not was_inside:
            bare = _REMARK.sub("", token)
            if "=" in bare:
                return None
            pieces.extend(
                strings.get(word.strip().lower(), word.strip()) for word in bare.split("#")
            )
    return "".join(pieces)


def _name(author: str) -> str:
    is_institution = re.fullmatch(r"\{[^{}]*\}", author)
    return _plain(author) if is_institution else forenames_first(_plain(author))


def _plain(value: str) -> str:
    """The text without TeX markup; mathematics stays.

    pylatexenc only supplies the symbols: given a whole abstract, it would drop everything
    after a bare `%`, and every command that it does not know.
    """
    return _MARKUP.sub(_replace, decode_accents(value))


def _replace(markup: re.Match[str]) -> str:
    if command := markup["command"]:
        is_styling = markup["has_argument"] is not None or command in _FONT_SWITCHES
        return "" if is_styling else _ESCAPES.get(command) or _symbol(command)
    if escaped := markup["escaped"]:
        return "" if escaped in "-/" else " " if escaped in "\\,;" else escaped
    return markup["mathematics"] or (" " if markup["tie"] else "")


def _symbol(command: str) -> str:
    """What the command prints, or else its name."""
    # pylatexenc knows `\alpha`, but not Zotero's `\textalpha`.
    for name in (command, command.removeprefix("text")):
        symbol = getattr(_KNOWN_COMMANDS.get_macro_spec(name), "simplify_repl", None)
        # Anything else is a function or a template that needs arguments.
        if isinstance(symbol, str) and symbol and not re.search(r"%[s(]", symbol):
            return symbol
    return command

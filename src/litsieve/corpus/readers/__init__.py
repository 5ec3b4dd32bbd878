"""Files of papers. Each format's module, and so its libraries, loads on first use."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from litsieve.corpus.readers.source import BadFileError, Source
from litsieve.corpus.readers.text import open_bytes, read_text
from litsieve.corpus.record import Record, Refusal
from litsieve.errors import InputError

__all__ = ["Source", "read_file"]

_FORMATS = "Parquet, JSON lines, OAI XML, CSV, TSV, RIS, BibTeX or a list of arXiv ids or DOIs"
_FOREIGN_FORMATS = {
    b"PK\x03\x04": "it is a zip archive or a workbook. Unpack it, or save the sheet as CSV.",
    b"\xd0\xcf\x11\xe0": "it is an Excel or Word file. Save the sheet as CSV.",
    b"%PDF": f"it is a PDF. Give {_FORMATS}.",
    b"{\\rtf": "it is rich text. Save it as plain text.",
}
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_RIS = re.compile(r"^[ \t]*(?:TY[^\S\n]+-\s|PMID- )", re.MULTILINE)
_BIBTEX = re.compile(r"^[ \t]*@[A-Za-z]+\s*[{(]", re.MULTILINE)
_CELL_OF_WORDS = re.compile(r'[,;\t]\s*"?[^\W\d]+ ')


def read_file(path: Path, every_column: bool = False) -> Source:
    """Opens a file of any supported format, which its content decides.

    A file that cannot be read raises `InputError`, here or while its records stream. A single
    bad record comes as a `Refusal`. Parquet fills `Record.cells` only if asked for `every_column`.
    """
    with _naming(path):
        source = _open(path, every_column)
    source.records = _stream(path, source.records)
    return source


def _open(path: Path, every_column: bool) -> Source:
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise BadFileError("it is a pipe or a device. Save its content as a file first.")
    with open_bytes(path) as file:
        head = file.read(4096)
    for magic, message in _FOREIGN_FORMATS.items():
        if head.startswith(magic):
            raise BadFileError(message)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    # Without byte-order marks and UTF-16's zero bytes, the start reads as ASCII.
    start = head.translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()
    if head.startswith(b"PAR1") or (head and suffix == ".parquet"):
        from litsieve.corpus.readers import parquet

        return parquet.read(path, every_column)
    if re.match(rb"<(?!https?:)[?!\w]", start):
        from litsieve.corpus.readers import saved_page

        return saved_page.read(path)
    if start and (suffix in (".jsonl", ".ndjson") or re.match(rb'(?:\[\s*)?\{\s*"', start)):
        from litsieve.corpus.readers import json_lines

        return json_lines.read(path)
    return _open_text(read_text(path), suffix)


def _open_text(text: str, suffix: str) -> Source:
    from litsieve.corpus.readers import id_list, ris, table

    if not text.strip():
        raise BadFileError("it is empty. Export or download it again.")
    # A table's cells can quote BibTeX or RIS.
    if suffix in _TABLE_SUFFIXES and (source := table.read(text)):
        return source
    if _RIS.search(text):
        return ris.read(text)
    if _BIBTEX.search(text):
        from litsieve.corpus.readers import bibtex

        return bibtex.read(text)
    if suffix in _TABLE_SUFFIXES:
        # Read as a list, a table with unknown column names would lose its titles in silence.
        if (source := id_list.read(text)) and not _CELL_OF_WORDS.search(text):
            return source
        raise BadFileError(
            "it has no title or id column. Put a header above the table that names "
            "a column 'title', 'id', 'doi' or 'url'."
        )
    # One known name is weak evidence of a table: a list may have a heading such as "arXiv".
    if source := table.read(text, least_roles=2) or id_list.read(text) or table.read(text):
        return source
    raise BadFileError(f"its format is unknown, or it holds no papers. Give {_FORMATS}.")


def _stream(path: Path, records: Iterator[Record | Refusal]) -> Iterator[Record | Refusal]:
    with _naming(path):
        yield from records


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadFileError, OSError, EOFError, zlib.error, UnicodeError) as error:
        raise InputError(f"Cannot read {path}: {_explain(error)}") from error


def _explain(error: Exception) -> str:
    match error:
        case FileNotFoundError():
            return "there is no such file. Check the path."
        case IsADirectoryError():
            return "it is a folder. Name the files in it."
        case EOFError() | zlib.error() | gzip.BadGzipFile():
            return "its gzip data is cut off or damaged. Download it again."
        case UnicodeError():
            return "its text is cut off or damaged. Export it again as UTF-8."
        case OSError():
            return f"{error.strerror or error}. Check the path and its permissions."
    return str(error)

"""From bytes to text that the database can store."""

import gzip
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO, cast

from litsieve.corpus.readers.source import BadFileError

MAX_FILE_BYTES = 256 * 2**20
"""For the formats that are read whole. Parquet and JSON lines are streamed, and have no limit."""

_GZIP_MAGIC = b"\x1f\x8b"
# Terminal colours, control characters other than white space, lone surrogates, stray BOMs.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff]")
_PRINTABLE_ASCII = bytes(range(32, 127))


def clean(text: str) -> str:
    """The text on one line, with single spaces, composed accents and no control characters."""
    text = text.replace("\n", " ")
    # Imports spend much of their time here, and this test is thrice as fast as `isprintable`.
    if text.isascii() and not text.encode().translate(None, _PRINTABLE_ASCII):
        return " ".join(text.split()) if "  " in (text := text.strip()) else text
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def open_bytes(path: Path) -> BinaryIO:
    """The file's content, unpacked if it is gzip."""
    with path.open("rb") as file:
        packed = file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    return cast(BinaryIO, gzip.open(path)) if packed else path.open("rb")


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise BadFileError(
            f"it is larger than {MAX_FILE_BYTES // 2**20} MB. "
            "Split it, or convert it to Parquet or JSON lines."
        )
    return content


def decode(content: bytes) -> str:
    """UTF-16 by its byte-order mark, else UTF-8 if it is valid, else Windows-1252."""
    # Statistical detectors take a UTF-8 abstract with a few symbols for Windows-1252.
    from ftfy import guess_bytes

    return guess_bytes(content)[0].removeprefix("\ufeff")


def read_text(path: Path) -> str:
    """The whole file without control characters, each line ending in a line feed."""
    text = decode(read_bytes(path))
    if text.count("\0") * 4 > len(text):
        raise BadFileError("it is binary, or UTF-16 with no byte-order mark. Save it as UTF-8.")
    return _UNPRINTABLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")

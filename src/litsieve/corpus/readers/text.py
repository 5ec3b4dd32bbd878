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
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Terminal colours, control characters other than white space, lone surrogates, stray BOMs.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff]")


def clean(text: str) -> str:
    """The text on one line, with single spaces, composed accents and no control characters."""
    text = text.replace("\n", " ")
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub("", text).split())
    elif "  " in (text := text.strip()):
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text)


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


def encoding_of(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Papers are full of symbols that would count as signs of a wrong encoding; hence the threshold.
    match = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
    ).best()
    if match is None:
        raise BadFileError("it is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
    return match.encoding


def decode(content: bytes) -> str:
    """The text, with every line ending in a line feed."""
    text = content.decode(encoding_of(content)).replace("\ufeff", "").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")

"""Fragments: what a text must contain if it is to contain a phrase.

There is one for each word, and one for each pair of adjacent words, made of the end of the
first and the start of the second ('otion:gener'). They are stored as 32-bit hashes. A collision
only adds a candidate, which the check of the text then drops.
"""

from typing import Any
from zlib import crc32

_LETTERS = 5
_MIXER = 0x9E3779B1


def word_hash(word: str) -> int:
    return crc32(word.encode())


def end_hash(word: str) -> int:
    return word_hash(word[-_LETTERS:])


def start_hash(word: str) -> int:
    return word_hash(word[:_LETTERS])


def pair_hash(end: Any, start: Any) -> Any:
    """Of two integers, or of two arrays of uint64."""
    return (end * _MIXER + start + 1) & 0xFFFFFFFF


def as_int4(unsigned: int) -> int:
    return unsigned - (unsigned >> 31 << 32)

"""Counts of word stems and of adjacent pairs of them."""

import re
import zlib
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from litsieve.corpus.folding import fold

# Terms are hashed, so texts counted at different times share their columns. Single words take the
# first WORD_COLUMNS, and pairs the rest.
WORD_COLUMNS = 1 << 21
COLUMNS = 1 << 23

_STOP = -1
_CHUNK = 2000
_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ating|ated|ates?|ions?|ings?|ed|es|e|ly|y|ies)$")
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=(?:e|es|ed|ing|ations?)$)")


def stem(word: str) -> str:
    """Strips common English endings, so that "merging" meets "merges" and "merged"."""
    word = _BRITISH.sub("z", word)
    stripped = _ENDING.sub("", word)
    return stripped if stripped != word else _PLURAL.sub("", word)


class _WordColumns(dict[str, int]):
    def __missing__(self, word: str) -> int:
        if word in ENGLISH_STOP_WORDS or word.isdigit():
            column = _STOP
        else:
            column = zlib.crc32(stem(word).encode()) % WORD_COLUMNS
        self[word] = column
        return column


def count_terms(texts: Sequence[str]) -> sparse.csr_matrix:
    """One row of term counts for each text."""
    columns = _WordColumns()
    chunks = [
        _count_chunk(texts[start : start + _CHUNK], columns)
        for start in range(0, max(len(texts), 1), _CHUNK)
    ]
    return sparse.vstack(chunks, format="csr")


def _count_chunk(texts: Sequence[str], columns: _WordColumns) -> sparse.csr_matrix:
    split = [fold(text).split() for text in texts]
    words = np.fromiter(map(columns.__getitem__, chain.from_iterable(split)), dtype=np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in split])
    kept = words != _STOP
    paired = kept[:-1] & kept[1:] & (rows[:-1] == rows[1:])
    pairs = (words[:-1][paired] * 1_000_003 + words[1:][paired]) % (COLUMNS - WORD_COLUMNS)
    row = np.concatenate([rows[kept], rows[1:][paired]])
    column = np.concatenate([words[kept], WORD_COLUMNS + pairs])
    ones = np.ones(len(row), dtype=np.float32)
    return sparse.csr_matrix((ones, (row, column)), shape=(len(texts), COLUMNS))

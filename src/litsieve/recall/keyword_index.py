"""Building the fragment index's segments."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from litsieve.corpus.folding import spaced_words
from litsieve.progress import progress
from litsieve.recall.cache_files import write_arrays
from litsieve.recall.fragments import HEAD_BYTES, KEY_BITS, Fragments, Numbers
from litsieve.recall.segments import Segment
from litsieve.store.database import Database

# Folding holds Python's lock, so more threads would add only memory.
_MOST_THREADS = 2


def build_segments(database: Database, segments: Sequence[Segment]) -> None:
    def build(segment: Segment) -> int:
        rows = database.rows("keywords.texts_written", [segment.first, segment.last])
        papers, written = [row[0] for row in rows], [row[1] for row in rows]
        words = (f"{spaced_words(row[2])} | {spaced_words(row[3])} |" for row in rows)
        texts = pa.array(words, pa.large_string(), size=len(rows))
        del rows
        write_arrays(segment.path, vars(index_texts(papers, written, texts)))
        return segment.papers

    with (
        progress("Indexing fragments", sum(segment.papers for segment in segments)) as bar,
        ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool,
    ):
        for papers in pool.map(build, segments):
            bar.update(papers)


def index_texts(papers: Sequence[int], written: Sequence[int], texts: pa.Array) -> Fragments:
    """`texts` holds folded words and separators, and each ends with a separator."""
    # Trimmed, since an empty title would give an empty word.
    split = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(texts))
    encoded = split.flatten().dictionary_encode()
    alphabetical = pc.sort_indices(encoded.dictionary).to_numpy()
    words = encoded.dictionary.take(alphabetical)
    text = np.argsort(alphabetical).astype(np.int32)[encoded.indices.to_numpy()]
    paper_starts = split.offsets.to_numpy()[:-1].astype(np.int32)
    del split, encoded
    by_follower = _stable_order(text[1:])
    positions = by_follower[_stable_order(text[by_follower])]
    firsts, seconds = text[positions], text[positions + 1]
    is_new = np.ones(len(positions), dtype=bool)
    is_new[1:] = (firsts[1:] != firsts[:-1]) | (seconds[1:] != seconds[:-1])
    spellings = words.cast(pa.large_binary()).to_pylist()
    return Fragments(
        versions=np.array(written, dtype=np.int64) << KEY_BITS | np.array(papers, dtype=np.int64),
        paper_starts=paper_starts,
        positions=positions,
        pair_starts=np.append(np.flatnonzero(is_new), len(positions)).astype(np.int32),
        followers=seconds[is_new],
        word_pairs=firsts[is_new].searchsorted(np.arange(len(words) + 1)).astype(np.int32),
        heads=np.array(spellings, dtype=f"S{HEAD_BYTES}"),
        letters=np.frombuffer(b"".join(spellings), dtype=np.uint8),
        letter_starts=np.cumsum([0, *map(len, spellings)], dtype=np.int64),
    )


def _stable_order(numbers: Numbers) -> Numbers:
    """A stable argsort. Sorting each number together with its index is several times faster."""
    packed = numbers.astype(np.int64)
    packed <<= 32
    packed |= np.arange(len(numbers), dtype=np.int32)
    packed.sort()
    return packed.astype(np.int32)

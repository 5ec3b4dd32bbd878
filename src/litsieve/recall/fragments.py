"""Searching one segment of the fragment index.

A fragment is a pair of adjacent words. A segment keeps every position in its papers' folded text,
sorted by the fragment that starts there. So a binary search finds all occurrences of a word or a
pair; for a longer phrase, its rarest pair proposes positions and the others confirm them. Words
are numbered in alphabetical order, which makes the words with one stem a range.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from litsieve.recall.phrases import Phrase

HEAD_BYTES = 16
KEY_BITS = 31
Numbers = NDArray[np.int32]
_Range = tuple[int, int]


class Lookup:
    """A phrase as ranges of spellings, worked out once for all segments."""

    def __init__(self, phrase: Phrase) -> None:
        self.leading = len(phrase.leading)
        # No word holds either byte. One sorts before every ending, the other after.
        end = b"\xff" if phrase.any_ending else b"\x01"
        forms = [phrase.last] if phrase.any_ending else dict.fromkeys(phrase.last_forms())
        ranges = [(word.encode(), b"\x01") for word in phrase.leading]
        ranges += [(form.encode(), end) for form in forms]
        self.bounds = [bound for word, after in ranges for bound in (word, word + after)]
        self.heads = np.array(self.bounds, dtype=f"S{HEAD_BYTES}")
        self.long = [at for at, bound in enumerate(self.bounds) if len(bound) > HEAD_BYTES]


@dataclass(frozen=True)
class Fragments:
    versions: NDArray[np.int64]
    """Of each paper: the sequence at which it got this text, and its key."""
    paper_starts: Numbers
    positions: Numbers
    """A separator, which no phrase holds, ends each title and each abstract."""
    pair_starts: Numbers
    """Where in `positions` each distinct pair begins."""
    followers: Numbers
    """Each pair's second word."""
    word_pairs: Numbers
    """Where each word's pairs begin."""
    heads: NDArray[np.bytes_]
    """Each word's first bytes."""
    letters: NDArray[np.uint8]
    letter_starts: NDArray[np.int64]

    def versions_matching(self, lookups: Sequence[Lookup]) -> NDArray[np.int64]:
        """Those with any of the phrases, each once."""
        found = [part for lookup in lookups for part in self._occurrences(lookup) if len(part)]
        if not found:
            return self.versions[:0]
        starts = np.concatenate(found)
        # Sorted, the look-ups stay in the processor's cache.
        starts.sort()
        if len(starts) > len(self.versions):
            before = starts.searchsorted(self.paper_starts)
            return self.versions[np.diff(before, append=len(starts)) > 0]
        after = self.paper_starts.searchsorted(starts, side="right")
        is_first = np.ones(len(after), dtype=bool)
        np.not_equal(after[1:], after[:-1], out=is_first[1:])
        return self.versions[after[is_first] - 1]

    def _occurrences(self, lookup: Lookup) -> list[Numbers]:
        places = self._places(lookup)
        ranges = list(zip(places[::2], places[1::2], strict=True))
        leading = ranges[: lookup.leading]
        endings = [(low, high) for low, high in ranges[lookup.leading :] if low < high]
        if not endings or any(low == high for low, high in leading):
            return []
        if not leading:
            return [self._of_pairs(self.word_pairs[a], self.word_pairs[b]) for a, b in endings]
        last = [self._followed_by(leading[-1][0], ending) for ending in endings]
        if len(leading) == 1:
            return last
        pairs = [self._followed_by(word, follower) for (word, _), follower in pairwise(leading)]
        if not all(map(len, pairs)) or not any(map(len, last)):
            return []
        # Positions ascend within one pair, and the endings may be several.
        pairs.append(np.sort(np.concatenate(last), kind="stable"))
        rarest, *others = sorted(range(len(pairs)), key=lambda offset: len(pairs[offset]))
        starts = pairs[rarest]
        for offset in others:
            wanted, present = starts + (offset - rarest), pairs[offset]
            starts = starts[present.take(present.searchsorted(wanted), mode="clip") == wanted]
        return [starts]

    def _followed_by(self, word: int, followers: _Range) -> Numbers:
        known, (first, end) = self.followers.data, self.word_pairs.data[word : word + 2]
        low = bisect_left(known, followers[0], first, end)
        return self._of_pairs(low, bisect_left(known, followers[1], low, end))

    def _of_pairs(self, first: int, end: int) -> Numbers:
        return self.positions[self.pair_starts[first] : self.pair_starts[end]]

    def _places(self, lookup: Lookup) -> list[int]:
        """For each bound, the number of the first word that does not sort before it."""
        places: list[int] = self.heads.searchsorted(lookup.heads).tolist()
        for at in lookup.long:
            end = self.heads.searchsorted(lookup.heads[at], side="right")
            places[at] = bisect_left(range(end), lookup.bounds[at], places[at], key=self._spelling)
        return places

    def _spelling(self, word: int) -> bytes:
        return self.letters[self.letter_starts[word] : self.letter_starts[word + 1]].tobytes()

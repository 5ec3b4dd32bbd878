"""Searching one segment of the fragment index.

A fragment is a pair of adjacent words. A segment keeps its papers' folded text as word numbers,
and every position in that text, sorted by the fragment that starts there. So one binary search
finds all occurrences of a word or a pair; for a longer phrase, its rarest pair proposes
positions and the text around them is checked. Words are numbered in alphabetical order, which
makes the words with one stem a range.
"""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from litsieve.recall.phrases import Phrase

Numbers = NDArray[np.int32]
_Range = tuple[int, int]


@dataclass(frozen=True)
class Fragments:
    papers: Numbers
    written: NDArray[np.int64]
    """The sequence at which each paper got this text."""
    paper_starts: Numbers
    text: Numbers
    """A separator, which no phrase holds, ends each title and each abstract."""
    positions: Numbers
    word_starts: Numbers
    """Where in `positions` each word's occurrences begin."""
    letters: NDArray[np.uint8]
    letter_starts: NDArray[np.int64]

    def rows_matching(self, phrase: Phrase) -> NDArray[np.intp]:
        """Indexes into `papers`, possibly with repeats."""
        leading = []
        for word in phrase.leading:
            low, high = self._words(word)
            if low == high:
                return np.empty(0, np.intp)
            leading.append(low)
        forms = [phrase.last] if phrase.any_ending else phrase.last_forms()
        endings = [self._words(form, phrase.any_ending) for form in forms]
        starts = self._occurrences(leading, [(low, high) for low, high in endings if low < high])
        # Sorted, the look-ups below stay in the processor's cache.
        return np.searchsorted(self.paper_starts, np.sort(starts), side="right") - 1

    def _occurrences(self, leading: list[int], endings: list[_Range]) -> Numbers:
        if not endings:
            return np.empty(0, np.int32)
        if not leading:
            bounds = self.word_starts
            return np.concatenate([self.positions[bounds[a] : bounds[b]] for a, b in endings])
        pairs = [[self._pairs(one, (other, other + 1))] for one, other in pairwise(leading)]
        pairs.append([self._pairs(leading[-1], ending) for ending in endings])
        offset = min(range(len(pairs)), key=lambda at: sum(map(len, pairs[at])))
        starts = np.concatenate(pairs[offset]) - np.int32(offset)
        if len(leading) > 1:
            starts = starts[(starts >= 0) & (starts + len(leading) < len(self.text))]
            for place, word in enumerate(leading):
                starts = starts[self.text[starts + place] == word]
            last = self.text[starts + len(leading)]
            starts = starts[np.any([(last >= a) & (last < b) for a, b in endings], axis=0)]
        return starts

    def _pairs(self, word: int, followers: _Range) -> Numbers:
        """Positions of the word that one of the followers comes after."""
        text, positions = self.text.data, self.positions.data
        within = int(self.word_starts[word]), int(self.word_starts[word + 1])
        low, high = (
            bisect_left(positions, bound, *within, key=lambda position: text[position + 1])
            for bound in followers
        )
        return self.positions[low:high]

    def _words(self, word: str, any_ending: bool = False) -> _Range:
        letters, starts = self.letters.data, self.letter_starts.data

        def spelling(number: int) -> bytes:
            return bytes(letters[starts[number] : starts[number + 1]])

        wanted, numbers = word.encode(), range(len(starts) - 1)
        low = bisect_left(numbers, wanted, key=spelling)
        if any_ending:
            # No UTF-8 text holds this byte, so it sorts after every ending.
            return low, bisect_left(numbers, wanted + b"\xff", low, key=spelling)
        return low, low + (low in numbers and spelling(low) == wanted)

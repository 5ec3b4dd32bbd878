"""Papers as the local judge sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Embed = Callable[[Sequence[str]], NDArray[np.int8]]
"""Embeds queries with the corpus's model, one row each."""


@dataclass(frozen=True)
class Documents:
    titles: Sequence[str]
    abstracts: Sequence[str]
    vectors: NDArray[np.int8]
    """One row per paper, of any length but zero: compare them by cosine."""

    def __len__(self) -> int:
        return len(self.titles)


NO_DOCUMENTS = Documents([], [], np.zeros((0, 0), dtype=np.int8))

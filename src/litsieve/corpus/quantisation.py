"""Float vectors as int8."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def quantise(vectors: ArrayLike) -> NDArray[np.int8]:
    """Scales each row so that its largest component is 127. One that is not finite gives zeros."""
    floats = np.array(vectors, dtype=np.float64)
    floats[~np.isfinite(floats).all(axis=1)] = 0
    largest = np.abs(floats).max(axis=1, keepdims=True)
    return np.asarray(np.rint(floats / np.where(largest, largest, 1) * 127), dtype=np.int8)

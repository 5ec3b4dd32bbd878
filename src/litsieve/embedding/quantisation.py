"""Float vectors as int8."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def quantise(vectors: ArrayLike) -> NDArray[np.int8]:
    """Scales each row so that its largest component is 127."""
    floats = np.asarray(vectors, dtype=np.float32)
    scaled = floats * (127 / np.abs(floats).max(axis=1, keepdims=True))
    return np.asarray(np.rint(scaled), dtype=np.int8)

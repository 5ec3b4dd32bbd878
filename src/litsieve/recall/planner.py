"""Choosing between exact and approximate recall."""

import os
from collections.abc import Mapping
from typing import Literal

Method = Literal["exact", "approximate", "auto"]

WIDEST_SEARCH = 1_000
"""pgvector returns no more rows than its search is wide, and does not say so."""
_NARROWEST_SEARCH = 200
_CANDIDATES_PER_RESULT = 4

# Rough costs, which only have to be right about the order of magnitude.
_SCANNED_BYTES_PER_SECOND_AND_CORE = 8e9
_SECONDS_PER_GRAPH_CANDIDATE = 30e-6
_NARROWEST_SHARE = 0.5


def search_width(k: int) -> int:
    return min(max(_CANDIDATES_PER_RESULT * k, _NARROWEST_SEARCH), WIDEST_SEARCH)


def reason_to_go_exact(
    method: Method, k: int, sizes: Mapping[int, int], in_scope: int, dimensions: int
) -> str | None:
    """None if the graphs should be used. `sizes` counts the vectors of each year in reach."""
    vectors = sum(sizes.values())
    if k > WIDEST_SEARCH:
        return f"a graph returns at most {WIDEST_SEARCH:,} papers"
    if in_scope < _NARROWEST_SHARE * vectors:
        return "the scope is too narrow for a graph"
    scan = vectors * dimensions / (_SCANNED_BYTES_PER_SECOND_AND_CORE * (os.cpu_count() or 1))
    walk = len(sizes) * search_width(k) * _SECONDS_PER_GRAPH_CANDIDATE
    if method == "auto" and scan <= walk:
        return "a scan is faster at this size"
    return None

"""Choosing between exact and approximate recall."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Method = Literal["exact", "approximate", "auto"]

WIDEST_SEARCH = 1_000
"""pgvector returns no more rows than its search is wide, and does not say so."""
# By the curve in docs/performance.md, a recall of 0.99 takes the widest search, at this many times
# k. More candidates than k add nothing, so their multiple only leaves room for a filter.
_WIDTH_PER_RESULT = 10
_CANDIDATE_MULTIPLE = 1.5
_NARROWEST_SHARE = 0.5

# Seconds per unit of work on two cores, until this database has rankings of its own to go by.
_UNIT_SECONDS = {"exact": 6e-11, "approximate": 5e-8}


@dataclass(frozen=True)
class Walk:
    """How to walk each year's graph."""

    width: int
    candidates: int

    @classmethod
    def for_top(cls, k: int, share_in_scope: float) -> "Walk":
        candidates = round(_CANDIDATE_MULTIPLE * k / share_in_scope)
        return cls(WIDEST_SEARCH, min(candidates, WIDEST_SEARCH))

    def work(self, sizes: Mapping[int, int], dimensions: int) -> int:
        return dimensions * sum(min(self.width, size) for size in sizes.values())


@dataclass(frozen=True)
class Plan:
    walk: Walk | None
    """None for a scan."""
    reason: str
    scan_seconds: float = 0


def scan_work(sizes: Mapping[int, int], dimensions: int) -> int:
    return dimensions * sum(sizes.values())


def plan(
    method: Method,
    k: int | None,
    sizes: Mapping[int, int],
    in_scope: int,
    dimensions: int,
    measured: Mapping[str, float],
) -> Plan:
    """`sizes` counts the vectors of each year in reach; `measured` has seconds per unit of work."""
    vectors = sum(sizes.values())
    if k is None:
        return Plan(None, "a similarity cut needs every score")
    if k > WIDEST_SEARCH:
        return Plan(None, f"a graph returns at most {WIDEST_SEARCH:,} papers")
    if not vectors or in_scope < _NARROWEST_SHARE * vectors:
        return Plan(None, "the scope is too narrow for a graph")
    walk, unit = Walk.for_top(k, min(1, in_scope / vectors)), _UNIT_SECONDS | dict(measured)
    scanning = scan_work(sizes, dimensions) * unit["exact"]
    if method == "approximate":
        return Plan(walk, "asked for", scanning)
    if k * _WIDTH_PER_RESULT > walk.width:
        return Plan(None, "so deep, a graph may miss over 1% of the papers")
    walking = walk.work(sizes, dimensions) * unit["approximate"]
    costs = f"a scan should take {scanning * 1000:,.1f} ms, and the graphs {walking * 1000:,.1f} ms"
    return Plan(walk if walking < scanning else None, costs, scanning)

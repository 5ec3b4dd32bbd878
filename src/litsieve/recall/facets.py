"""Each paper's year and primary category, in a mapped file: a spread then reads no paper's row."""

import json
from collections import Counter
from dataclasses import dataclass

import numpy as np

from litsieve.corpus.membership import Keys
from litsieve.recall.cache_files import Arrays, keep_only, read_arrays, write_arrays
from litsieve.store.arrays import unpack_integers
from litsieve.store.database import Database

_STATES_KEPT = 4


@dataclass(frozen=True)
class Spread:
    years: Counter[int]
    categories: Counter[str | None]


def spread(database: Database, papers: Keys, sequence: int) -> Spread:
    facets = open_facets(database, sequence)
    counts = np.bincount(facets["groups"].take(papers))
    names, found = json.loads(facets["names"].tobytes()), Spread(Counter(), Counter())
    for group in np.flatnonzero(counts).tolist():
        year, category = names[group]
        found.years[year] += int(counts[group])
        found.categories[category] += int(counts[group])
    return found


def open_facets(database: Database, sequence: int, recheck: bool = False) -> Arrays:
    """Builds the file if it is missing or damaged."""
    folder = database.home / "facets"
    path = folder / f"{sequence:012}-{database.value('recall.stamp', [sequence]).hex}.facets"
    if arrays := read_arrays(path, recheck):
        return arrays
    rows = database.rows("recall.facets", {"sequence": sequence})
    members = [unpack_integers(packed) for *_, packed in rows]
    groups = np.zeros(max(keys.max() for keys in members) + 1, dtype=np.int32)
    for group, keys in enumerate(members):
        groups[keys] = group
    names = np.frombuffer(json.dumps([row[:2] for row in rows]).encode(), dtype=np.uint8)
    keep_only(folder, sorted(folder.glob("*.facets"))[1 - _STATES_KEPT :])
    return write_arrays(path, {"groups": groups, "names": names})

"""Keyword recall over the whole fragment index."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from litsieve.corpus.membership import membership
from litsieve.corpus.scope import Scope
from litsieve.errors import ServiceError
from litsieve.recall.cache_files import Arrays, keep_only, read_arrays
from litsieve.recall.fragments import KEY_BITS, Fragments, Lookup, Numbers
from litsieve.recall.phrases import parse_phrase
from litsieve.recall.segments import Segment, folder, list_segments
from litsieve.store.arrays import unpack_integers
from litsieve.store.database import Database
from litsieve.store.queries import query


def match_in_scope(
    database: Database, phrases: Sequence[str], scope: Scope, literal: bool = False
) -> Numbers:
    """The keys of the papers in scope that contain any of the phrases, ascending."""
    if literal:
        patterns = ["%" + re.sub(r"[\\%_]", r"\\\g<0>", phrase) + "%" for phrase in phrases]
        texts = query("keywords.joined" if scope.stored_set is None else "keywords.looked_up")
        statement = query("keywords.literal", papers=scope.papers(), texts=texts)
        packed = database.value(statement, [patterns])
        return np.sort(unpack_integers(packed))
    keys = match_phrases(database, phrases, scope.sequence)
    if scope.is_everything_at(scope.sequence):
        return keys
    return keys[membership(database, scope).holds(keys)]


def match_phrases(database: Database, phrases: Sequence[str], sequence: int) -> Numbers:
    """The papers that, at `sequence`, contained any of the phrases. Indexes first if need be."""
    lookups = [Lookup(phrase) for phrase in dict.fromkeys(map(parse_phrase, phrases))]
    parts = [segment.versions_matching(lookups) for segment in _open_segments(database, sequence)]
    found = np.concatenate([np.empty(0, np.int64), *parts])
    found = found[found < (sequence + 1) << KEY_BITS]
    if len(replaced := _replaced(database, sequence)):
        found = found[replaced.take(replaced.searchsorted(found), mode="clip") != found]
    return np.sort((found & (2**KEY_BITS - 1)).astype(np.int32))


def refresh_segments(database: Database) -> int:
    """Checks every segment, and returns how many papers went into those it had to build."""
    return _refresh(database, recheck=True)[1]


def _open_segments(database: Database, sequence: int) -> list[Fragments]:
    opened = [read_arrays(segment.path) for segment in _segments_covering(database, sequence)]
    if not all(opened):
        _segments_covering.cache_clear()
        opened = list(_refresh(database, recheck=False)[0].values())
    return [Fragments(**arrays or {}) for arrays in opened]


@lru_cache(maxsize=4)
def _segments_covering(database: Database, sequence: int) -> list[Segment]:
    return [segment for segment in list_segments(database) if segment.first <= sequence]


def _refresh(database: Database, recheck: bool) -> tuple[dict[Segment, Arrays | None], int]:
    waiting = "Waiting for another process to update the fragment index."
    with database.lock(f"fragments:{database.home}", waiting):
        opened = _open(list_segments(database), recheck)
        if missing := [segment for segment, arrays in opened.items() if not arrays]:
            from litsieve.recall.keyword_index import build_segments

            build_segments(database, missing)
            opened |= _open(missing, recheck=False)
        keep_only(folder(database), [segment.path for segment in opened])
    if not all(opened.values()):
        raise ServiceError(f"Files written to {folder(database)} do not read back. Check the disk.")
    return opened, sum(segment.papers for segment in missing)


def _open(segments: Sequence[Segment], recheck: bool) -> dict[Segment, Arrays | None]:
    return {segment: read_arrays(segment.path, recheck) for segment in segments}


@lru_cache(maxsize=2)
def _replaced(database: Database, sequence: int) -> NDArray[np.int64]:
    """The versions of papers that were no longer current at `sequence`, sorted."""
    packed = database.value("keywords.replaced_rows", [sequence])
    return np.sort(np.frombuffer(packed, dtype=">i8").astype(np.int64))

"""Keyword recall over the whole fragment index."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from litsieve.corpus.scope import Scope
from litsieve.errors import ServiceError
from litsieve.recall.cache_files import Arrays, keep_only, read_arrays
from litsieve.recall.fragments import Fragments, Numbers
from litsieve.recall.phrases import parse_phrase
from litsieve.recall.segments import Segment, folder, list_segments
from litsieve.store.database import Database
from litsieve.store.queries import query

_KEY_BITS = 31


def match_phrases(database: Database, phrases: Sequence[str], sequence: int) -> Numbers:
    """The papers that, at `sequence`, contained any of the phrases. Indexes first if need be."""
    parsed = list(dict.fromkeys(map(parse_phrase, phrases)))
    versions = [np.empty(0, np.int64)]
    for segment in _open_segments(database):
        matched = np.zeros(len(segment.papers), dtype=bool)
        for phrase in parsed:
            matched[segment.rows_matching(phrase)] = True
        rows = np.flatnonzero(matched)
        rows = rows[segment.written[rows] <= sequence]
        versions.append(segment.written[rows] << _KEY_BITS | segment.papers[rows])
    found, replaced = np.concatenate(versions), _replaced(database, sequence)
    if len(replaced):
        found = found[replaced.take(np.searchsorted(replaced, found), mode="clip") != found]
    return np.sort(found & (2**_KEY_BITS - 1)).astype(np.int32)


def match_literally(database: Database, phrases: Sequence[str], scope: Scope) -> list[int]:
    """The papers in scope that contain any of the texts, in any letter case."""
    patterns = ["%" + re.sub(r"[\\%_]", r"\\\g<0>", phrase) + "%" for phrase in phrases]
    return list(database.value(query("keywords.literal", papers=scope.papers()), [patterns]))


def refresh_segments(database: Database) -> int:
    """Checks every segment, and returns how many papers went into those it had to build."""
    return _refresh(database, recheck=True)[1]


def _open_segments(database: Database) -> list[Fragments]:
    opened = _open(list_segments(database), recheck=False)
    if not all(opened.values()):
        opened, _ = _refresh(database, recheck=False)
    return [Fragments(**arrays or {}) for arrays in opened.values()]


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

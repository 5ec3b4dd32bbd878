"""The fragment index's segments, each holding the papers written in one run of corpus changes.

The corpus's history only grows, so a full segment never goes stale, and an update rebuilds no
more than the last one.
"""

from dataclasses import dataclass
from pathlib import Path

from litsieve.store.database import Database

SEGMENT_CAPACITY = 30_000
# Raise it with any change to folding or to the arrays, and every segment is built again.
_FORMAT = 2


@dataclass(frozen=True)
class Segment:
    first: int
    last: int
    """Sequences, both included."""
    papers: int
    path: Path


def list_segments(database: Database) -> list[Segment]:
    segments: list[Segment] = []
    first = papers = 0
    changes = database.rows("keywords.changes")
    for position, (sequence, written, stamp) in enumerate(changes, start=1):
        first, papers = first or sequence, papers + written
        if position == len(changes) or papers + changes[position][1] > SEGMENT_CAPACITY:
            # The stamp is random, so a restored or foreign database never matches a stale file.
            name = f"{first}-{sequence}-{stamp}-v{_FORMAT}.segment"
            segments.append(Segment(first, sequence, papers, folder(database) / name))
            first = papers = 0
    return [segment for segment in segments if segment.papers]


def count_unindexed(database: Database) -> int:
    """Papers whose segment has to be built, or built again to take in newer ones."""
    return sum(
        database.value("keywords.count_written", [segment.first, segment.last])
        for segment in list_segments(database)
        if not segment.path.exists()
    )


def folder(database: Database) -> Path:
    return database.home / "fragments"

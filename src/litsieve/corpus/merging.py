"""When two records describe one paper, and which of them to believe."""

from dataclasses import replace
from datetime import date
from hashlib import sha256
from uuid import UUID

from litsieve.corpus.folding import fold
from litsieve.corpus.record import Authority, Record

_DESCRIPTIVE_FIELDS = (
    "title",
    "abstract",
    "authors",
    "categories",
    "submitted",
    "announced",
    "doi",
    "comments",
    "journal_ref",
    "withdrawn",
)
# A text that is this much shorter was cut off, not corrected.
_SHORTEST_CORRECTION = 0.8


def text_digest(record: Record) -> UUID:
    return UUID(bytes=sha256(f"{record.title}\n{record.abstract}".encode()).digest()[:16])


def title_key(title: str) -> int:
    return int.from_bytes(sha256((fold(title) or title).encode()).digest()[:8], signed=True)


def arxiv_ids_differ(one: Record, other: Record) -> bool:
    return bool(one.arxiv_id and other.arxiv_id and one.arxiv_id != other.arxiv_id)


def is_same_work(stored: Record, incoming: Record) -> bool:
    """For two records with one title, and no arXiv id or DOI in common."""
    if arxiv_ids_differ(stored, incoming) or (stored.doi and incoming.doi):
        return False
    if incoming.source_id and incoming.source_id == stored.source_id:
        return True
    if stored.submitted and incoming.submitted:
        return stored.submitted.year == incoming.submitted.year
    # Without a year a title proves little, so nothing else may tell the two apart.
    if stored.source_id and incoming.source_id:
        return False
    return stored.abstract == incoming.abstract


def merge(stored: Record, incoming: Record, is_revision: bool) -> Record:
    """The better record, its gaps filled from the other.

    A revision carries the stored paper's own id, so it may correct what an equal source said.
    """
    peers = stored.authority == incoming.authority < Authority.ARXIV
    if peers and (stored.authority == Authority.EXPORT or not is_revision):
        best, other = stored, incoming
        fields = {
            name: _richer(stored, incoming, name, is_revision) for name in _DESCRIPTIVE_FIELDS
        }
    else:
        best, other = (incoming, stored) if _outranks(incoming, stored) else (stored, incoming)
        fields = {name: _filled(best, other, name) for name in _DESCRIPTIVE_FIELDS}
    if _is_rounded(best.submitted, other.submitted) and best.authority < Authority.ARXIV:
        fields |= {"submitted": other.submitted, "announced": other.announced}
    return replace(
        best,
        **fields,  # type: ignore[arg-type]
        arxiv_id=stored.arxiv_id or incoming.arxiv_id,
        source_id=stored.source_id or incoming.source_id,
    )


def _outranks(incoming: Record, stored: Record) -> bool:
    if incoming.authority == stored.authority and not (incoming.modified and stored.modified):
        return True
    return (incoming.authority, incoming.modified) >= (stored.authority, stored.modified)


def _filled(best: Record, other: Record, name: str) -> object:
    value, fallback = getattr(best, name), getattr(other, name)
    if name == "abstract" and best.authority < Authority.ARXIV and _is_cut_off(value, fallback):
        return fallback
    # "Not withdrawn" is a fact, though it is false.
    return value if value or value is False or fallback is None else fallback


def _richer(stored: Record, incoming: Record, name: str, is_revision: bool) -> object:
    old, new = getattr(stored, name), getattr(incoming, name)
    if name in ("abstract", "authors") and len(new) > len(old):
        return new
    if name == "authors" and len(new) < len(old):
        return old
    if name == "abstract" and len(new) < _SHORTEST_CORRECTION * len(old):
        return old
    if name == "submitted" and _is_rounded(new, old):
        return old
    return _filled(incoming, stored, name) if is_revision else _filled(stored, incoming, name)


def _is_cut_off(text: str, whole: str) -> bool:
    if text.endswith(("…", "...")):
        return len(text) < len(whole)
    return whole.startswith(text) and len(text) < _SHORTEST_CORRECTION * len(whole)


def _is_rounded(day: date | None, exact: date | None) -> bool:
    """Whether `day` looks like the bare year or month of `exact`."""
    if not day or not exact or day == exact:
        return False
    return day in (exact.replace(day=1), exact.replace(month=1, day=1))

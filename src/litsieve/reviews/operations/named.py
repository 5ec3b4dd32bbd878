"""The operations that name their papers: `papers` and `file`."""

from collections.abc import Sequence

from litsieve.corpus.papers import find_papers
from litsieve.reviews.fields import PaperIds, Reference
from litsieve.reviews.operations.base import Context, Operation, stored_or
from litsieve.reviews.roots import CORPUS
from litsieve.reviews.sets import StoredSet

_MOST_SHOWN = 10


class _Named(Operation):
    references = ("within",)

    def _save(self, context: Context, keys: Sequence[int], notes: Sequence[str]) -> StoredSet:
        [within] = self.parents(context)
        draft = self.draft(context, keys, notes, notes=notes)
        return stored_or(context, draft, lambda: draft.save_within(context.database, keys, within))


class Papers(_Named):
    """Papers by arXiv id, DOI or an imported file's id."""

    papers: PaperIds
    within: Reference = CORPUS

    def make(self, context: Context) -> StoredSet:
        found = find_papers(context.database, self.papers, self.parents(context)[0].sequence)
        keys = [key for key in found.values() if key]
        return self._save(context, keys, absence_note(found))


class File(_Named):
    """The papers of a file that `litsieve import` can read. They join the corpus."""

    file: str
    within: Reference = CORPUS

    def make(self, context: Context) -> StoredSet:
        content = context.files[self.file]
        return self._save(context, content.papers, content.notes)


def absence_note(found: dict[str, int | None], what: str = "named") -> list[str]:
    absent = [paper_id for paper_id, key in found.items() if not key]
    if not absent:
        return []
    shown = ", ".join(absent[:_MOST_SHOWN]) + (", ..." if len(absent) > _MOST_SHOWN else "")
    return [
        f"The corpus lacks {len(absent):,} of the {len(found):,} {what} papers: {shown}. "
        "Fetch arXiv papers with `litsieve harvest --id ID`; import any other."
    ]

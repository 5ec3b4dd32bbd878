"""Guests: papers that can be judged without joining the corpus, its counts or its searches."""

from collections.abc import Sequence

from litsieve.corpus.merging import text_digest
from litsieve.corpus.record import Record
from litsieve.store.database import Database

GUEST_SEQUENCE = 0
"""The moment at which a set of guests stands: the corpus was still empty."""


def admit_guests(database: Database, records: Sequence[Record]) -> list[int]:
    """Each record's key. Only its text is kept, and one text always gets one key."""
    texts = [text_digest(record) for record in records]
    titles, abstracts = [one.title for one in records], [one.abstract for one in records]
    with database.transaction():
        # An import, too, writes texts under this lock.
        database.run("corpus.lock_state")
        database.run("guests.add_texts", [texts, titles, abstracts])
        database.run("guests.add", [texts])
        keys = database.mapping("guests.keys", [texts])
    return [keys[text] for text in texts]

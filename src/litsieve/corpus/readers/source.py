"""What every reader returns, and the two ways in which it fails."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from litsieve.corpus.record import Record, Refusal


@dataclass(slots=True)
class Source:
    """An opened file. Damage far into it raises `InputError` while `records` is read."""

    records: Iterator[Record | Refusal]
    total: int | None = None
    """How many records and refusals will come, if that is known without reading them."""
    embedding_model: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)


class BadFileError(Exception):
    """The cause and the cure. `read_file` adds the file's name."""


class BadRecordError(Exception):
    """The reason for one `Refusal`."""

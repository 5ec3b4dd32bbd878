"""An OAI reply saved as a file."""

from pathlib import Path

from litsieve.corpus.oai import BrokenPage, OaiError, parse_page
from litsieve.corpus.readers.source import BadFileError, Source
from litsieve.corpus.readers.text import read_bytes
from litsieve.corpus.record import Record, Refusal


def read(path: Path) -> Source:
    try:
        page = parse_page(read_bytes(path))
    except (BrokenPage, OaiError) as error:
        raise BadFileError(
            f"{str(error).rstrip('.')}. The only XML that litsieve reads is a whole ListRecords "
            "or GetRecord reply: save the page again, or export as RIS, BibTeX or CSV."
        ) from error
    deletions = [Refusal(arxiv_id, "arXiv has deleted this record") for arxiv_id in page.deleted]
    outcomes: list[Record | Refusal] = [*page.records, *page.refusals, *deletions]
    return Source(iter(outcomes), total=len(outcomes))

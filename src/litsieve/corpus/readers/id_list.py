"""Plain lists of arXiv ids, DOIs and addresses. Their records name papers and hold no text."""

import re
from collections.abc import Iterator

from litsieve.corpus.identifiers import find_arxiv_id, find_doi, parse_arxiv_id
from litsieve.corpus.readers.columns import Columns
from litsieve.corpus.readers.fields import make_record
from litsieve.corpus.readers.source import Source
from litsieve.corpus.readers.text import clean
from litsieve.corpus.record import Authority, Record, Refusal

_COMMENT = re.compile(r"(?:^|\s)#.*|^(?:```|%|//).*")
# A DOI may hold a semicolon, so commas and semicolons part words only before another id.
_BETWEEN_WORDS = re.compile(r"""\s+|\]\(|["|]|[,;](?=\d{3,4}\.\d|10\.|[A-Za-z-]+[:/])""")
_NUMBER = re.compile(r"\d{3,4}\.\d+\w*")
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}"}


def read(text: str) -> Source | None:
    """None if no line holds anything like an id."""
    lines = [
        (f"line {number}", content)
        for number, line in enumerate(text.split("\n"), 1)
        if (content := _COMMENT.sub("", clean(line))).strip(" ,;")
        and not Columns([content]).can_name_a_paper  # A heading such as "DOI"
    ]
    found = [list(_records(line, where)) for where, line in lines]
    if not any(found):
        return None
    records = [
        record
        for (where, line), of_line in zip(lines, found, strict=True)
        for record in of_line or [Refusal(where, f"'{line[:60]}' holds no arXiv id or DOI")]
    ]
    return Source(iter(records), total=len(records))


def _records(line: str, where: str) -> Iterator[Record | Refusal]:
    for word in dict.fromkeys(map(_unwrap, _BETWEEN_WORDS.split(line))):
        # As a link, a cut id is refused and not restored: no title is there to confirm a guess.
        if arxiv_id := parse_arxiv_id(word) or find_arxiv_id(word):
            yield make_record({"links": [f"arXiv:{arxiv_id}"]}, where, Authority.EXPORT)
        elif doi := find_doi(word):
            yield make_record({"doi": doi}, where, Authority.EXPORT)
        elif _NUMBER.fullmatch(word):
            yield Refusal(
                where,
                f"'{word[:60]}' is not a whole arXiv id; spreadsheets drop leading and final "
                "zeros, so write it in full with 'arXiv:' in front",
            )


def _unwrap(word: str) -> str:
    """The word without the punctuation around it. A DOI's own brackets come in pairs, and stay."""
    word = word.lstrip("([<{'`*").rstrip(".,;:'`*")
    for opening, closing in _BRACKETS.items():
        if word.count(closing) > word.count(opening):
            word = word.rstrip(closing)
    return word.rstrip("'")

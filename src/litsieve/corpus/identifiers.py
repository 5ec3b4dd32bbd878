"""arXiv ids and DOIs, in the spellings that people and programs give them."""

import re
from urllib.parse import unquote

from litsieve.corpus.categories import ARCHIVES

_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ARXIV_ID = re.compile(
    rf"""(?: (?:oai:)?arxiv(?:\.org)?[:\s]\s*
           | (?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/
           | (?:(?:https?://)?(?:dx\.)?doi\.org/|doi:\s*)?10\.48550/arxiv\.
           | abs/
         )?
         (?: (?P<new>{_MONTH}\.\d{{4,6}})
           | (?P<archive>[a-z]+(?:-[a-z]+)?)(?:\.[a-z-]+)?/(?P<number>{_MONTH}\d{{3}})
         )
         (?:v\d+)?(?:\.pdf)?/?(?:[?\#]\S*)?(?:\s*\[[\w.,\s-]+\])?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_DOI = re.compile(
    r"(?P<address>(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(?:doi:?\s*)?(?P<doi>10\.\d{4,9}(?:/|%2f)\S+)",
    re.IGNORECASE,
)
_MARKED_ARXIV_ID = re.compile(
    rf"""(?: arxiv(?:\.org)?(?:[\s:./]|%3a|preprint|e-?prints?)*
           | (?:arxiv|alphaxiv|ar5iv)\.org/\w+/
           | huggingface\.co/papers/
           | (?<![\w/])abs/
           | eprint:\s*
         )
         (?: (?P<new>{_MONTH}\.\d{{1,6}})
           | (?P<archive>[a-z]+(?:-[a-z]+)?)(?:\.[a-z-]+)?/(?P<number>{_MONTH}\d{{3}})
         )(?!\d)
         | \d{{4}}arxiv(?P<bibcode>{_MONTH}[.\d]\d{{4}})[a-z.]""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# What can precede a paper's own id in a field: addresses, `key: 123` pairs and stock words.
_NOT_PROSE = re.compile(
    r"""(?:https?://|www\.)\S* | \S+[./]$ | (?:citation\ key|publisher|version|type):\s*\S+
      | \b\w+:\s*\S*\d\S*
      | \b(?:arxiv|corr|pre-?print|e-?prints?|available|online|at|on|as|from|in|cite
            |url|href|doi|vol|volume|number|issue|id|oai)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_LEAD_IN = 500
_DOI_IN_ADDRESS = re.compile(
    r"""https?://[^\s/]+/(?:doi|article|chapter)/(?:(?:abs|full|e?pdf)/)?
        (?P<doi>10\.\d{4,9}(?:/|%2f)[^\s?\#]+)""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"(?P<month>\d?\d(?:0[1-9]|1[0-2]))[.,](?P<serial>\d{1,6})", re.ASCII)
_FIRST_NEW_STYLE_MONTH = "0704"
_FIRST_FIVE_DIGIT_MONTH = "1501"


def parse_arxiv_id(text: str) -> str | None:
    """The id without its version, if the whole text is an arXiv id, address or arXiv DOI."""
    match = _ARXIV_ID.fullmatch(text.strip())
    if not match:
        return None
    return _spell(match)


def parse_doi(text: str) -> str | None:
    """The DOI in lower case, if the whole text is a DOI or its address, and not arXiv's own."""
    match = _DOI.fullmatch(text.strip())
    if not match:
        return None
    doi = (unquote(match["doi"]) if match["address"] else match["doi"]).lower()
    return None if doi.startswith("10.48550/arxiv.") else doi


def canonical_id(text: str) -> str:
    """The spelling under which the corpus knows the paper that this text names."""
    return parse_arxiv_id(text) or parse_doi(text) or text.strip()


def find_arxiv_id(text: str) -> str | None:
    """The id that a link, journal, volume or note field gives as the paper's own.

    An id inside a sentence ("extends arXiv:2305.10250") names another paper, and is passed over.
    The id may lack digits; `is_whole_arxiv_id` tells.
    """
    for match in _MARKED_ARXIV_ID.finditer(text):
        lead_in = text[: match.start()].rpartition("\n")[2]
        if len(lead_in) > _LONGEST_LEAD_IN or any(map(str.isalpha, _NOT_PROSE.sub("", lead_in))):
            continue
        if bibcode := match["bibcode"]:
            return f"{bibcode[:4]}.{bibcode[4:].lstrip('.')}"
        if arxiv_id := _spell(match):
            return arxiv_id
    return None


def find_doi(text: str) -> str | None:
    """The first of one or more DOIs, each bare or inside a publisher's or resolver's address."""
    for word in re.split(r"[,;]?\s+|[,;](?=10\.\d{4,9}/)", text.replace("\\_", "_")):
        address = _DOI_IN_ADDRESS.match(word)
        if doi := parse_doi(unquote(address["doi"]) if address else word.rstrip(".,;")):
            return doi
    return None


def is_whole_arxiv_id(arxiv_id: str) -> bool:
    """Whether the id has as many digits as arXiv gave out in its month."""
    month, dot, serial = arxiv_id.partition(".")
    return not dot or len(serial) >= _serial_digits(month)


def restore_arxiv_id(number: str) -> str | None:
    """The id that a spreadsheet turned into this number: `704.001` was `0704.0010`."""
    match = _NUMBER.fullmatch(number.strip())
    if not match or (month := match["month"].zfill(4)) < _FIRST_NEW_STYLE_MONTH:
        return None
    serial, digits = match["serial"], _serial_digits(month)
    # A short number that still ends in 0 was rounded for display, and its digits are gone.
    if len(serial.rstrip("0")) > digits or (len(serial) < digits and serial.endswith("0")):
        return None
    return f"{month}.{serial.ljust(digits, '0')[:digits]}"


def _serial_digits(month: str) -> int:
    return 5 if month >= _FIRST_FIVE_DIGIT_MONTH else 4


def _spell(match: re.Match[str]) -> str | None:
    if match["new"]:
        return match["new"]
    archive = match["archive"].lower()
    return f"{archive}/{match['number']}" if archive in ARCHIVES else None

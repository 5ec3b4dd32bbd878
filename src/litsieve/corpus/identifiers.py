"""arXiv ids and DOIs, in the spellings that people and programs give them."""

import re
from urllib.parse import unquote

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


def parse_arxiv_id(text: str) -> str | None:
    """The id without its version, if the whole text is an arXiv id, address or arXiv DOI."""
    match = _ARXIV_ID.fullmatch(text.strip())
    if not match:
        return None
    return match["new"] or f"{match['archive'].lower()}/{match['number']}"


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

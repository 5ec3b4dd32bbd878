"""The templates of digests and reports."""

import re
from datetime import UTC
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from litsieve.corpus.identifiers import parse_arxiv_id, parse_doi
from litsieve.judging.ledger import dollars
from litsieve.reporting.export.markdown import escape
from litsieve.reporting.export.rows import address

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("litsieve.reporting"),
        autoescape=select_autoescape(["html", "atom"]),
        finalize=lambda value: _NOT_IN_XML.sub("", value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "n": "{:,}".format,
        "dollars": dollars,
        "markdown": escape,
        "address": lambda paper: address(parse_arxiv_id(paper), parse_doi(paper)),
        "utc": lambda moment: moment.astimezone(UTC).replace(microsecond=0),
    }
    return environment

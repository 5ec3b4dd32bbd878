"""One reply of arXiv's OAI-PMH service, parsed strictly.

A lenient parser would take a cut-off page for the end of the list, and lose the rest in silence.
"""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from lxml import etree

from litsieve.corpus.authors import forenames_first
from litsieve.corpus.categories import is_category
from litsieve.corpus.identifiers import parse_arxiv_id
from litsieve.corpus.readers.fields import Fields, make_arxiv_record
from litsieve.corpus.readers.text import clean
from litsieve.corpus.record import Record, Refusal
from litsieve.errors import ServiceError

_OAI = "{http://www.openarchives.org/OAI/2.0/}"
_RAW = "{http://arxiv.org/OAI/arXivRaw/}"
_ARXIV = "{http://arxiv.org/OAI/arXiv/}"
_OAI_DC = "{http://www.openarchives.org/OAI/2.0/oai_dc/}"
_DC = "{http://purl.org/dc/elements/1.1/}"
_ROLES = {
    namespace + tag: tag.replace("-", "_")
    for namespace in (_RAW, _ARXIV)
    for tag in (
        "id",
        "title",
        "abstract",
        "authors",
        "categories",
        "comments",
        "journal-ref",
        "doi",
    )
}
_EMPTY_ANSWERS = frozenset({"noRecordsMatch", "idDoesNotExist"})
# Until 2025 `created` was the first version's day. Today's server gives the latest version's.
_CREATED_CHANGED_MEANING = datetime(2025, 1, 1, tzinfo=UTC)


class BrokenPage(ServiceError):  # noqa: N818
    """The reply is not a whole OAI page. Asking again may help."""


class OaiError(ServiceError):
    """The service refused the request."""

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"the OAI service answered {self.code}" + (self.message and f": {self.message}")


@dataclass(slots=True)
class Page:
    responded: datetime
    records: list[Record] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    """The arXiv ids of deleted headers."""
    datestamps: list[date] = field(default_factory=list)
    """Of every header, whether its record was read, refused or deleted."""
    token: str | None = None
    """None on the last page."""
    token_expires: datetime | None = None
    no_match: bool = False
    """The service said that nothing matches, rather than giving a list."""


def parse_page(content: bytes) -> Page:
    """Reads a ListRecords or GetRecord reply in the format arXivRaw, arXiv or oai_dc."""
    root = _parse_xml(content)
    responded = _time(root.findtext(_OAI + "responseDate"))
    errors = root.findall(_OAI + "error")
    for error in errors:
        if (code := error.get("code", "an error")) not in _EMPTY_ANSWERS:
            raise OaiError(code, clean(error.text or ""))
    if responded is None:
        raise BrokenPage("the reply has no readable responseDate")
    page = Page(responded, no_match=bool(errors))
    if errors:
        return page
    listing = next(root.iterchildren(_OAI + "ListRecords", _OAI + "GetRecord"), None)
    if listing is None:
        raise BrokenPage("the reply holds neither records nor an error")
    for element in listing.iterchildren(_OAI + "record"):
        _add_record(page, element)
    if (token := listing.find(_OAI + "resumptionToken")) is not None:
        page.token = (token.text or "").strip() or None
        page.token_expires = _time(token.get("expirationDate")) if page.token else None
    return page


def _parse_xml(content: bytes) -> etree._Element:
    if not content.strip():
        raise BrokenPage("the reply is empty")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    start = clean(content[:80].decode(errors="replace"))
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if b"<OAI-PMH" in content:
            raise BrokenPage(f"the XML is cut off or damaged ({error.msg})") from error
        raise BrokenPage(f"the reply is not OAI XML; it begins '{start}'") from error
    if root.tag != _OAI + "OAI-PMH":
        raise BrokenPage(f"the reply is not OAI XML; it begins '{start}'")
    if root.getroottree().docinfo.doctype:
        # Its entities stay unresolved, which would cut texts short.
        raise BrokenPage("the reply declares a document type, which OAI does not allow")
    return root


def _time(text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat((text or "").strip())
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def _add_record(page: Page, element: etree._Element) -> None:
    where = f"line {element.sourceline}"
    header = next(element.iterchildren(_OAI + "header"), None)
    if header is None:
        page.refusals.append(Refusal(where, "it has no header"))
        return
    parts = {child.tag: child.text or "" for child in header}
    identifier = parts.get(_OAI + "identifier", "").strip()
    if stamp := _time(parts.get(_OAI + "datestamp")):
        page.datestamps.append(stamp.date())
    outcome: Record | Refusal
    if header.get("status") == "deleted":
        if arxiv_id := parse_arxiv_id(identifier):
            page.deleted.append(arxiv_id)
            return
        outcome = Refusal(where, "it is not an arXiv id")
    elif (fields := _fields(element, header, page.responded)) is None:
        outcome = Refusal(where, "it has no arXivRaw, arXiv or oai_dc metadata")
    else:
        fields["id"] = fields.get("id") or identifier
        fields["modified"] = stamp
        outcome = make_arxiv_record(fields, where)
    if isinstance(outcome, Record):
        page.records.append(outcome)
    else:
        page.refusals.append(Refusal(where, f"{clean(identifier)[:80]}: {outcome.reason}"))


def _fields(record: etree._Element, header: etree._Element, responded: datetime) -> Fields | None:
    for wrapper in record.iterchildren(_OAI + "metadata"):
        for metadata in wrapper:
            if metadata.tag == _RAW + "arXivRaw":
                return _raw_fields(metadata)
            if metadata.tag == _ARXIV + "arXiv":
                return _arxiv_fields(metadata, responded)
            if metadata.tag == _OAI_DC + "dc":
                return _dublin_core_fields(metadata, header)
    return None


def _shared_fields(metadata: etree._Element) -> Fields:
    return {role: child.text for child in metadata if (role := _ROLES.get(child.tag))}


def _raw_fields(metadata: etree._Element) -> Fields:
    fields = _shared_fields(metadata)
    if versions := sorted(metadata.iterchildren(_RAW + "version"), key=_version_order):
        fields["submitted"] = _child_text(versions[0], _RAW + "date")
        fields["withdrawn"] = "I" in _child_text(versions[-1], _RAW + "source_type")
    return fields


def _version_order(version: etree._Element) -> tuple[int, str]:
    name = version.get("version", "")
    return len(name), name


def _child_text(parent: etree._Element, tag: str) -> str:
    # Several times faster than `findtext`, which compiles a path.
    for child in parent.iterchildren(tag):
        return child.text or ""
    return ""


def _arxiv_fields(metadata: etree._Element, responded: datetime) -> Fields:
    fields = _shared_fields(metadata)
    fields["authors"] = [
        " ".join(_child_text(author, _ARXIV + part) for part in ("forenames", "keyname", "suffix"))
        for author in metadata.iter(_ARXIV + "author")
    ]
    if responded < _CREATED_CHANGED_MEANING:
        fields["submitted"] = _child_text(metadata, _ARXIV + "created")
    return fields


def _dublin_core_fields(metadata: etree._Element, header: etree._Element) -> Fields:
    def texts(tag: str) -> list[str]:
        return [(child.text or "").strip() for child in metadata.iterchildren(_DC + tag)]

    abstract, *comments = texts("description") or [""]
    references = [text for text in texts("identifier") if not parse_arxiv_id(text)]
    return {
        "title": " ".join(texts("title")),
        "abstract": abstract,
        "comments": " ".join(comments).removeprefix("Comment:"),
        "authors": [forenames_first(name) for name in texts("creator")],
        "categories": _categories_of_sets(header),
        "submitted": min(texts("date"), default=None),
        "doi": " ".join(text for text in references if text.startswith("doi:")),
        "journal_ref": "; ".join(text for text in references if not text.startswith("doi:")),
    }


def _categories_of_sets(header: etree._Element) -> list[str]:
    """`dc:subject` has only long names, several of which two categories share."""
    specs = ((spec.text or "").strip() for spec in header.iterchildren(_OAI + "setSpec"))
    names = (spec.partition(":")[2].replace(":", ".") for spec in specs)
    return [name for name in names if is_category(name) and not name.isalpha()]

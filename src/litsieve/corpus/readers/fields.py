"""The one place where a paper's fields, by role (see `columns`), become a `Record`."""

import html
import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Any

from litsieve.corpus.authors import split_authors, split_exported_authors
from litsieve.corpus.categories import canonical_categories, is_category
from litsieve.corpus.identifiers import (
    find_arxiv_id,
    find_doi,
    is_whole_arxiv_id,
    parse_arxiv_id,
    parse_doi,
    restore_arxiv_id,
)
from litsieve.corpus.readers.dates import When, month_number, parse_date
from litsieve.corpus.readers.source import BadRecordError
from litsieve.corpus.readers.text import clean
from litsieve.corpus.record import Authority, Record, Refusal
from litsieve.corpus.schedule import announcement_day
from litsieve.corpus.tex import decode_accents

MAX_TITLE = 5_000
MAX_ABSTRACT = 100_000
MAX_ID = 500

Fields = dict[str, Any]

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": None}
_HTML_BREAK = re.compile(r"</?(?:p|br|div|h\d|jats:(?:p|title|sec))(?: \w+=[^<>]*)? ?/?>")
_HTML_STYLE = re.compile(r"</?(?:[abiu]|em|strong|su[bp]|inf|span|scp?|jats:\w+)(?: \w+=[^<>]*)?>")
_HTML_ENTITY = re.compile(r"&#?\w{1,8};")
_NO_ABSTRACT = re.compile(r"\[?no abstract(?: is)?(?: available)?\.?\]?", re.IGNORECASE)
_CURRENT_ID = re.compile(r"(?:1[5-9]|[2-9]\d)(?:0[1-9]|1[0-2])\.\d{5,6}", re.ASCII)
_ARXIV_AS_JOURNAL = re.compile(r"arxiv|corr\b", re.IGNORECASE)
_ID_LIKE_NUMBER = re.compile(r"\d\d(?:0[1-9]|1[0-2])\.\d+")


def make_record(
    fields: Fields,
    where: str,
    authority: Authority,
    day_first: bool | None = None,
    cells: Iterable[tuple[str, object]] = (),
) -> Record | Refusal:
    record = Record(where=where, authority=authority, cells=tuple(cells))
    try:
        _set_text(record, fields)
        _set_ids(record, fields)
        _set_dates(record, fields, day_first)
        _set_details(record, fields)
    except BadRecordError as error:
        return Refusal(where, clean(str(error)))
    return record


def make_arxiv_record(
    fields: Fields, where: str, cells: Iterable[tuple[str, object]] = ()
) -> Record | Refusal:
    """For arXiv's own records, which spell accents in TeX and omit only what a paper lacks."""
    for role in ("doi", "comments", "journal_ref"):
        fields[role] = fields.get(role) or ""
    for role in ("title", "abstract", "authors"):
        if isinstance(text := fields.get(role), str):
            fields[role] = decode_accents(clean(text)) if "\\" in text else text
    return make_record(fields, where, Authority.ARXIV, cells=cells)


def require_whole(arxiv_id: str) -> str:
    if is_whole_arxiv_id(arxiv_id):
        return arxiv_id
    example = f" (was it {guess}?)" if (guess := restore_arxiv_id(arxiv_id)) else ""
    raise BadRecordError(
        f"the arXiv id {arxiv_id} has too few digits{example}; spreadsheets drop final zeros, "
        "so write it in full with 'arXiv:' in front"
    )


def _text(fields: Fields, role: str, limit: int = MAX_ABSTRACT) -> str | None:
    value = fields.get(role)
    if value is None:
        return None
    if not isinstance(value, str):
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise BadRecordError(f"its {role} is not text")
        value = str(value).removesuffix(".0").removesuffix("nan")
    text = clean(value)
    if len(text) > limit:
        raise BadRecordError(f"its {role} has {len(text):,} characters; the limit is {limit:,}")
    return text


def _set_text(record: Record, fields: Fields) -> None:
    record.title = _text(fields, "title", MAX_TITLE) or ""
    record.abstract = _text(fields, "abstract") or ""
    if record.authority is Authority.EXPORT:
        record.title = _without_html(record.title)
        record.abstract = _without_html(record.abstract)
        if _NO_ABSTRACT.fullmatch(record.abstract):
            record.abstract = ""


def _without_html(text: str) -> str:
    text = _HTML_STYLE.sub("", _HTML_BREAK.sub(" ", text))
    return clean(_HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def _set_ids(record: Record, fields: Fields) -> None:
    given = _text(fields, "id", MAX_ID) or ""
    doi = _text(fields, "doi")
    record.doi = doi and find_doi(doi)
    if record.authority is Authority.ARXIV:
        record.arxiv_id, record.doi = parse_arxiv_id(given), record.doi or ""
        if not record.arxiv_id:
            raise BadRecordError(f"'{given}' is not an arXiv id")
        if not record.title:
            raise BadRecordError("it has no title")
        return
    record.arxiv_id = _arxiv_id_in_column(given, record.authority is Authority.EXPORT)
    if given and not record.arxiv_id:
        if own_doi := parse_doi(given):
            record.doi = own_doi
        else:
            record.source_id = given
    record.arxiv_id = record.arxiv_id or _arxiv_id_elsewhere(fields, doi or "")
    if record.doi is None and "links" in fields:
        record.doi = find_doi(clean(" ".join(fields["links"])))
    if record.doi and len(record.doi) > MAX_ID:
        raise BadRecordError(f"its DOI is longer than {MAX_ID} characters")
    if not (record.title or record.arxiv_id or record.doi):
        raise BadRecordError("it has no title, arXiv id or DOI")


def _arxiv_id_in_column(text: str, from_spreadsheet: bool = True) -> str | None:
    # A sixth digit may be a real one, unless a spreadsheet has padded the number with zeros.
    if _CURRENT_ID.fullmatch(text) and not (from_spreadsheet and text[10:] == "0"):
        return text
    arxiv_id = restore_arxiv_id(text) or parse_arxiv_id(text) or find_arxiv_id(text)
    if not arxiv_id and _ID_LIKE_NUMBER.fullmatch(text):
        arxiv_id = None if is_whole_arxiv_id(text) else text
    return arxiv_id and require_whole(arxiv_id)


def _arxiv_id_elsewhere(fields: Fields, doi: str) -> str | None:
    if arxiv_id := _arxiv_id_in_column(_text(fields, "arxiv") or ""):
        return arxiv_id
    links, venue = [doi, *fields.get("links", ())], fields.get("venue", ())
    found = [*map(parse_arxiv_id, links), *map(find_arxiv_id, (*links, *venue))]
    # A bare number in a volume or pages field is an id only beside a journal such as `CoRR`.
    if any(_ARXIV_AS_JOURNAL.match(text) for text in venue):
        found.extend(map(parse_arxiv_id, venue))
    ids = sorted(filter(None, found), key=is_whole_arxiv_id, reverse=True)
    return require_whole(ids[0]) if ids else None


def _set_dates(record: Record, fields: Fields, day_first: bool | None) -> None:
    submitted = parse_date(fields.get("submitted"), day_first)
    when = submitted or _publication_date(fields, day_first)
    record.submitted = when.day if when else None
    if "modified" in fields and (modified := parse_date(fields["modified"], day_first)):
        record.modified = modified.day
    if "announced" in fields and (announced := parse_date(fields["announced"], day_first)):
        record.announced = announced.day
    elif record.arxiv_id and when and when.names_day:
        if submitted:
            # litsieve writes a bare month as its first day, and leaves `announced` empty.
            is_submission_day = "announced" not in fields or when.day.day != 1
        else:
            # An export's date may be a later version's or the journal's; the id tells the month.
            is_submission_day = record.arxiv_id.rpartition("/")[2].startswith(f"{when.day:%y%m}")
        if is_submission_day:
            record.announced = announcement_day(when.moment)


def _publication_date(fields: Fields, day_first: bool | None) -> When | None:
    """The full date if it is readable and agrees with the year, or else the year and month."""
    found: dict[str, When | None] = {}
    errors = []
    for role in ("date", "year"):
        try:
            found[role] = parse_date(fields.get(role), day_first)
        except BadRecordError as error:
            errors.append(error)
    full, year = found.get("date"), found.get("year")
    if errors and not (full or year):
        raise errors[0]
    if not year or (full and full.day.year == year.day.year):
        return full
    month = month_number(str(fields.get("month") or fields.get("date") or ""))
    return When(date(year.day.year, month, 1), names_day=False) if month else year


def _set_details(record: Record, fields: Fields) -> None:
    record.authors = _authors(fields, record.authority)
    if categories := fields.get("categories"):
        names = " ".join(_texts(categories, "categories"))
        record.categories = list(_categories(names, record.authority is Authority.EXPORT))
    record.comments = _text(fields, "comments")
    record.journal_ref = _text(fields, "journal_ref")
    withdrawn, authority = fields.get("withdrawn"), fields.get("authority")
    if record.authority is Authority.EXPORT:
        # In someone's own spreadsheet, columns of these names can mean anything.
        record.withdrawn = _TRUTH.get(str(withdrawn).strip().lower())
        return
    if withdrawn is not None:
        if (word := str(withdrawn).strip().lower()) not in _TRUTH:
            raise BadRecordError(f"its withdrawn is '{word[:40]}'; write true or false")
        record.withdrawn = _TRUTH[word]
    if authority is not None:
        if authority not in tuple(Authority):
            raise BadRecordError(f"its authority is '{str(authority)[:40]}'; write 0, 1 or 2")
        record.authority = Authority(authority)


def _authors(fields: Fields, authority: Authority) -> list[str]:
    authors = fields.get("authors")
    if isinstance(authors, str):
        if authority is Authority.ARXIV:
            return split_authors(clean(authors))
        return split_exported_authors(_without_html(authors))
    names = _texts(authors or [], "authors")
    # Nearly every list is clean already, which one look at the whole of it shows.
    if (joined := " ".join(names)) and joined == clean(joined):
        return names
    return [name for name in map(clean, names) if name]


def _texts(value: object, role: str) -> list[str]:
    items: list[Any] = value if isinstance(value, list) else [value]
    try:
        "".join(items)  # The quickest test that all of them are text.
    except TypeError:
        items = [item for item in items if item is not None]
        if not all(isinstance(item, str) for item in items):
            raise BadRecordError(f"its {role} are neither text nor a list of texts") from None
    return items


@lru_cache(maxsize=2**14)
def _categories(text: str, only_known: bool) -> tuple[str, ...]:
    names = re.split(r"[\s,;|\[\]'\"]+", clean(text))
    if only_known:
        # A spreadsheet's "Category" may hold its owner's themes, such as "Quantum physics".
        names = [name for name in names if is_category(name) and not name.isalpha()]
    return tuple(canonical_categories(names))

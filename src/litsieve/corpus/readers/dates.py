"""Dates as programs, spreadsheets and people write them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from litsieve.corpus.readers.source import BadFileError, BadRecordError

_MONTHS = {
    name: number
    for number, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)  # noqa: SIM905
}
_YEARS = range(1000, 2200)
_ARXIV_TIME = re.compile(r"\w{3}, (\d\d?) (\w{3}) (\d{4}) (\d\d):(\d\d):(\d\d) GMT")
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:.*")
# RIS leaves parts out (`2019///`, `2019/05//Spring`) and Zotero writes them as 00.
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)?(?:[-/.](\d\d?)?(?:[/\s].*)?)?)?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:,?\s.*)?")
_MONTH_AND_YEAR = re.compile(r"(?:(\d\d?)[-/.](?=\d{4})|([A-Za-z]{3})-)(\d{4}|\d\d)")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_SERIAL = re.compile(r"[1-6]\d{4}(?:[.,]\d+)?")
_SERIAL_EPOCH = date(1899, 12, 30)


class When(NamedTuple):
    moment: datetime | date
    """A bare year or month stands as its first day."""
    names_day: bool = True

    @property
    def day(self) -> date:
        return self.moment.date() if isinstance(self.moment, datetime) else self.moment


def parse_date(value: object, day_first: bool | None = None) -> When | None:
    """None for a value with no date in it, such as `n.d.`; `BadRecordError` for a wrong one."""
    if value is None:
        return None
    try:
        when = When(value) if isinstance(value, date) else _parse_text(str(value), day_first)
        if when is None or when.moment.year in _YEARS:
            return when
    except (ValueError, KeyError, ArithmeticError):
        pass
    raise BadRecordError(f"'{str(value)[:40]}' is not a date; write it as YYYY-MM-DD")


def month_number(text: str) -> int | None:
    """From `5`, `may` or `May--June`."""
    text = text.strip().lower()
    number = int(text) if text.isdecimal() and len(text) <= 2 else _MONTHS.get(text[:3])
    return number if number in _MONTHS.values() else None


def infer_day_first(cells: Iterable[tuple[str, str]]) -> bool | None:
    """Whether a table writes 31/01/2024, from each date's place and text. None if it is moot."""
    proofs: dict[bool, str] = {}
    doubt = None
    for where, text in cells:
        if not (match := _YEAR_LAST.fullmatch(text.strip())):
            continue
        first, second, example = int(match[1]), int(match[3]), f"'{match[0]}' in {where}"
        if (order := _evident_order(first, match[2], second)) is not None:
            proofs.setdefault(order, example)
        elif first != second:
            doubt = doubt or example
    if len(proofs) == 1:
        return next(iter(proofs))
    if doubt:
        raise BadFileError(
            f"the date {doubt} could have the day or the month first, and the other dates "
            "do not settle it. Write the dates as YYYY-MM-DD."
        )
    return None


def _evident_order(first: int, separator: str, second: int) -> bool | None:
    if second > 12:
        return False
    return True if first > 12 or separator == "." else None


def _parse_text(text: str, day_first: bool | None) -> When | None:
    text = " ".join(text.split())
    if match := _ARXIV_TIME.fullmatch(text):
        day, year, hour, minute, second = map(int, match.group(1, 3, 4, 5, 6))
        return When(datetime(year, _MONTHS[match[2].lower()], day, hour, minute, second, 0, UTC))
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        if _ISO_TIME.fullmatch(text):
            return _parse_words(text)
        year, month, day = (int(part or 0) for part in match.groups())
        return When(date(year, month or 1, day or 1), bool(month and day))
    if match := _YEAR_LAST.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        evident = _evident_order(first, match[2], second)
        order = day_first if evident is None else evident
        if order is None and first != second:
            raise BadRecordError(
                f"'{text}' could have the day or the month first; write it as YYYY-MM-DD"
            )
        day, month = (first, second) if order else (second, first)
        return When(date(_full_year(match[4]), month, day))
    if match := _MONTH_AND_YEAR.fullmatch(text):
        month = int(match[1]) if match[1] else _MONTHS[match[2].lower()]
        return When(date(_full_year(match[3]), month, 1), names_day=False)
    if _SERIAL.fullmatch(text):
        return When(_SERIAL_EPOCH + timedelta(days=int(text[:5])))
    return _parse_words(text) if any(map(str.isdigit, text)) else None


def _parse_words(text: str) -> When:
    from dateutil import parser

    try:
        # A part that the text lacks comes from the default, and so differs between the two.
        one, other = (
            parser.parse(text, default=datetime(year, 1, day, tzinfo=UTC), tzinfos=_named_zone)
            for year, day in ((4, 1), (8, 2))
        )
    except ValueError:
        # `2019 Spring`, `2019 Jan-Feb`, `2019a`, `2019-2020`
        if (year := _YEAR.search(text)) and re.search(r"[^\W\d]|\d{4}\W+\d{4}", text):
            return When(date(int(year[0]), 1, 1), names_day=False)
        raise
    one.utcoffset()  # Raises for an impossible offset, which would otherwise fail later.
    return When(one if ":" in text else one.date(), names_day=one.day == other.day)


def _named_zone(name: str | None, offset: int | None) -> int:
    """A zone known only by its abbreviation counts as UTC, whatever the machine's own zone."""
    return offset or 0


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year
    return 2000 + year if 2000 + year <= datetime.now(UTC).year + 1 else 1900 + year

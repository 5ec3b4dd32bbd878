"""arXiv's timetable, which gives the announcement day that its records lack."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

_EASTERN = ZoneInfo("America/New_York")
_CUT_OFF_HOUR = 14
_FRIDAY = 4


def announcement_day(submitted: datetime | date) -> date:
    """The date of the listing in which the schedule first announces a paper.

    Papers received by a working day's 14:00 Eastern cut-off are in the next working day's
    listing. A bare date counts as before its cut-off, and a time without a zone as UTC.
    Holidays and moderators can defer a paper; neither is known here.
    """
    if isinstance(submitted, datetime):
        local = submitted.replace(tzinfo=submitted.tzinfo or UTC).astimezone(_EASTERN)
        day, late = local.date(), local.hour >= _CUT_OFF_HOUR
    else:
        day, late = submitted, False
    if late or day.weekday() > _FRIDAY:
        day = _next_working_day(day)
    return _next_working_day(day)


@lru_cache(maxsize=2**14)
def _next_working_day(day: date) -> date:
    weekday = day.weekday()
    return day + timedelta(days=1 if weekday < _FRIDAY else 7 - weekday)

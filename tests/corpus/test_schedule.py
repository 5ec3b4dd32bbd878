from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litsieve.corpus.schedule import announcement_day


@pytest.mark.parametrize(
    ("submitted", "listed"),
    [
        ("2025-01-06T18:59Z", "2025-01-07"),  # Monday, 13:59 in winter
        ("2025-01-06T19:00Z", "2025-01-08"),
        ("2025-07-07T17:59Z", "2025-07-08"),  # Monday, 13:59 in summer
        ("2025-07-07T18:00Z", "2025-07-09"),
        ("2025-01-07T02:00Z", "2025-01-08"),  # Still Monday evening in New York
        ("2025-01-09T20:00Z", "2025-01-13"),  # Thursday afternoon
        ("2025-01-10T12:00Z", "2025-01-13"),
        ("2025-01-10T20:00Z", "2025-01-14"),  # Friday afternoon
        ("2025-01-11T20:00Z", "2025-01-14"),
        ("2025-01-12T20:00Z", "2025-01-14"),
        ("2025-01-06T19:00", "2025-01-08"),
    ],
)
def test_cut_off(submitted, listed):
    assert announcement_day(datetime.fromisoformat(submitted)) == date.fromisoformat(listed)


@settings(derandomize=True, max_examples=50)
@given(st.dates(date(1991, 1, 1), date(2100, 1, 1)))
def test_a_bare_date_counts_as_its_morning(day):
    listed = announcement_day(day)
    assert listed == announcement_day(datetime(day.year, day.month, day.day, 12, tzinfo=UTC))
    assert listed.weekday() < 5
    assert 1 <= (listed - day).days <= 3

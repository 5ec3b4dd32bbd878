"""The harvest is partitioned by day of last change; everything after it, by year of submission."""

from collections.abc import Sequence

import dagster as dg

from litsieve.corpus.coverage import today
from litsieve.corpus.papers import papers_by_year
from litsieve.corpus.scope import UNDATED, year_name
from litsieve.errors import InputError
from litsieve.library.library import Library

DAYS = dg.DailyPartitionsDefinition(start_date="2020-01-01", end_offset=1)
# Dynamic, because imported papers can be of any year.
YEARS = dg.DynamicPartitionsDefinition(name="year")


def years_of(keys: Sequence[str]) -> list[int]:
    for key in keys:
        if not key.isdecimal() and key != year_name(UNDATED):
            raise InputError(f"The partition '{key}' is no year. Delete it in the UI.")
    return [UNDATED if key == year_name(UNDATED) else int(key) for key in keys]


def add_years(library: Library, instance: dg.DagsterInstance) -> list[str]:
    """Registers the corpus's years and those that a backfill may want. Returns all keys."""
    harvestable = range(library.settings.harvest_since.year, today().year + 1)
    years = sorted({*papers_by_year(library.database), *harvestable})
    instance.add_dynamic_partitions("year", [year_name(year) for year in years])
    return list(instance.get_dynamic_partitions("year"))

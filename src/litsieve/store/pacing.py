"""Rate limits that all processes on one database keep together."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from litsieve.store.database import Database


def reserve_turn(database: Database, seconds_by_limit: Mapping[str, float]) -> float:
    """Books a request that uses up so many seconds of each limit. Returns how long to wait."""
    names, costs = list(seconds_by_limit), list(map(float, seconds_by_limit.values()))
    return max(0.0, float(database.value("store.reserve_turn", [names, costs])))


def hold_back(database: Database, limit: str, seconds: float) -> None:
    """Gives nobody a new turn for a while."""
    database.run("store.hold_back", [seconds, limit])


def retry_hint(headers: Mapping[str, str]) -> float:
    """The seconds that a reply asks us to wait; 0 if it does not say."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0

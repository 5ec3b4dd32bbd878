"""Fetching one OAI page at a time, at arXiv's pace, until it arrives whole."""

import time
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

import requests
from sickle import Sickle
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from litsieve.corpus.oai import BrokenPage, Page, parse_page
from litsieve.errors import ServiceError
from litsieve.progress import say
from litsieve.store.database import Database
from litsieve.store.pacing import hold_back, reserve_turn, retry_hint

_ARXIV_DELAY = 3.0
ATTEMPTS = 7
# arXiv's CDN gives up after about 183 s; wait longer than that.
_TIMEOUTS = (15, 240)
_THROTTLED = (406, 429)
_LONGEST_WAIT = 900


class OaiClient:
    def __init__(self, database: Database, attempts: int = ATTEMPTS) -> None:
        self._database = database
        self._attempts = attempts
        self._url = database.settings.oai_url
        self._delay = database.settings.oai_delay
        if f".{urlsplit(self._url).hostname}".rstrip(".").endswith(".arxiv.org"):
            self._delay = max(self._delay, _ARXIV_DELAY)
        headers = {"Accept": "text/xml", "User-Agent": f"litsieve/{version('litsieve')}"}
        self._sickle = Sickle(self._url, timeout=_TIMEOUTS, headers=headers)

    def page(self, **arguments: Any) -> Page:
        retrying = Retrying(
            retry=retry_if_exception(_may_pass),
            stop=stop_after_attempt(self._attempts),
            before_sleep=self._back_off,
            reraise=True,
        )
        try:
            return retrying(self._fetch, arguments)
        except (requests.RequestException, BrokenPage) as error:
            raise ServiceError(
                f"{self._url} gave no usable page: {_describe(error)}. Every page before it is "
                "stored. Check the connection and LITSIEVE_OAI_URL, then run the command again."
            ) from error

    def _fetch(self, arguments: dict[str, Any]) -> Page:
        # arXiv allows one connection, summed over all of a user's machines.
        with self._database.lock("oai"):
            wait = reserve_turn(self._database, {"oai": self._delay})
            if wait > self._delay + 1:
                say(f"Waiting {wait:.0f} s before asking {self._url} again.")
            time.sleep(wait)
            # Sickle's own parser recovers from a cut-off page, and takes it for the last one.
            content = self._sickle.harvest(**arguments).http_response.content
            hold_back(self._database, "oai", self._delay)
        return parse_page(content)

    def _back_off(self, state: RetryCallState) -> None:
        error = state.outcome.exception() if state.outcome else None
        # arXiv's 'Retry-After: 0' means overload, so a hint can only lengthen the wait.
        seconds = max(self._delay, 0.05) * 2**state.attempt_number
        if isinstance(error, requests.HTTPError) and error.response is not None:
            if error.response.status_code in _THROTTLED:
                seconds *= 5
            seconds = max(seconds, retry_hint(error.response.headers))
        say(f"Attempt {state.attempt_number} of {self._attempts} failed: {_describe(error)}.")
        hold_back(self._database, "oai", min(seconds, _LONGEST_WAIT))


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        return status >= 500 or status in (408, *_THROTTLED)
    # The ValueErrors among these are malformed addresses.
    transient = isinstance(error, requests.RequestException) and not isinstance(error, ValueError)
    return transient or isinstance(error, BrokenPage)


def _describe(error: BaseException | None) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code}"
    if isinstance(error, requests.Timeout):
        return "no answer in time"
    if isinstance(error, requests.ConnectionError | requests.exceptions.ChunkedEncodingError):
        return "the connection failed"
    return str(error).rstrip(".")

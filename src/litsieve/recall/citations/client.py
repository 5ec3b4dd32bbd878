"""Asking a citation service, at a pace that all processes keep together."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeVar

import httpx2
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from litsieve.errors import InputError, ServiceError
from litsieve.progress import say
from litsieve.recall.citations.lists import SERVICE_TITLES, ServiceName
from litsieve.settings import variable_name
from litsieve.store.database import Database
from litsieve.store.pacing import hold_back, reserve_turn, retry_hint

T = TypeVar("T")
RESUME = "Every list so far is stored; run it again to resume."
# Semantic Scholar's shared pool can refuse many times in a row. These wait about five minutes.
ATTEMPTS = 10
_ATTEMPTS_TO_FIRST_CONNECT = 3
_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_HINT = 1.0, 60, 300


class RefusedError(ServiceError):
    """A reply that asking again would not change."""

    def __init__(self, message: str, response: httpx2.Response) -> None:
        super().__init__(message)
        self.status, self.body = response.status_code, response.text


class TooHeavyError(Exception):
    """The server failed on a request that can be split."""


class _TransientError(Exception):
    def __init__(self, reason: str, hint: float = 0) -> None:
        super().__init__(reason)
        self.hint = min(hint, _LONGEST_HINT)


@dataclass(frozen=True)
class Manners:
    """How a service wants to be asked, and how it says no."""

    seconds_between: float
    key_header: str
    key_prefix: str
    bad_key: tuple[int, ...]
    too_fast: tuple[int, ...]
    follows_redirects: bool = False
    check: Callable[[httpx2.Response], None] = lambda _: None


class Client:
    def __init__(self, database: Database, service: ServiceName, manners: Manners) -> None:
        self._database, self._service, self._manners = database, service, manners
        self._title = SERVICE_TITLES[service]
        self._url_name = variable_name(f"{service}_url")
        self._key_name = variable_name(f"{service}_api_key")
        self._url = getattr(database.settings, f"{service}_url").rstrip("/")
        secret = getattr(database.settings, f"{service}_api_key")
        self._key = secret.get_secret_value().strip() if secret else ""
        if not re.fullmatch(r"[!-~]*", self._key):
            raise InputError(f"{self._key_name} holds a space or an odd character. Copy it again.")
        headers = {"User-Agent": f"litsieve/{version('litsieve')}"}
        if self._key:
            headers[manners.key_header] = manners.key_prefix + self._key
        self._http = httpx2.Client(
            headers=headers,
            timeout=httpx2.Timeout(120, connect=10),
            follow_redirects=manners.follows_redirects,
        )
        self._has_answered = False

    def close(self) -> None:
        self._http.close()

    def ask(
        self,
        path: str,
        parameters: Mapping[str, str | int],
        read: Callable[[Any], T],
        body: object = None,
        can_split: bool = False,
    ) -> T:
        """What `read` makes of the reply's JSON. A reply that it cannot read is asked for again."""
        retrying = Retrying(
            retry=retry_if_exception_type(_TransientError),
            stop=lambda state: state.attempt_number >= self._attempts(),
            before_sleep=self._back_off,
            reraise=True,
        )

        def attempt() -> T:
            response = self._send(path, parameters, body)
            self._check(response, can_split)
            try:
                return read(response.json())
            except (ValueError, LookupError, TypeError, AttributeError):
                raise _TransientError("its reply was not of the documented form") from None

        try:
            return retrying(attempt)
        except _TransientError as error:
            cure = f"Check the connection and {self._url_name}"
            if "429" in str(error):
                cure = "Wait a while" + ("" if self._key else f", or set {self._key_name}")
            raise ServiceError(f"{self._title} kept failing: {error}. {cure}. {RESUME}") from None

    def _attempts(self) -> int:
        return ATTEMPTS if self._has_answered else _ATTEMPTS_TO_FIRST_CONNECT

    def _send(
        self, path: str, parameters: Mapping[str, str | int], body: object
    ) -> httpx2.Response:
        time.sleep(reserve_turn(self._database, {self._service: self._manners.seconds_between}))
        method = "GET" if body is None else "POST"
        try:
            return self._http.request(method, self._url + path, params=parameters, json=body)
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise InputError(f"{self._url_name} is no address. Begin it with https://") from None
        except httpx2.TimeoutException:
            raise _TransientError("no answer in time") from None
        except httpx2.HTTPError:
            raise _TransientError("the connection failed") from None

    def _check(self, response: httpx2.Response, can_split: bool) -> None:
        status = response.status_code
        self._has_answered = True
        self._manners.check(response)
        if status in self._manners.bad_key:
            cure = "Correct or unset" if self._key else f"Check {self._url_name}, or set"
            raise InputError(
                f"{self._title} refused access (HTTP {status}). {cure} {self._key_name}."
            )
        if status >= 500 and can_split:
            raise TooHeavyError
        if status >= 500 or status in (408, *self._manners.too_fast):
            raise _TransientError(f"HTTP {status}", retry_hint(response.headers))
        if status != 200:
            # The body is left out, since it may quote the key.
            message = f"{self._title} answered HTTP {status}. Check {self._url_name}. {RESUME}"
            raise RefusedError(message, response)

    def _back_off(self, state: RetryCallState) -> None:
        error = state.outcome.exception() if state.outcome else None
        assert isinstance(error, _TransientError)
        seconds = max(min(_FIRST_WAIT * 2**state.attempt_number, _LONGEST_WAIT), error.hint)
        say(f"{self._title}: {error}. Asking again in {seconds:.0f} s.")
        hold_back(self._database, self._service, seconds)

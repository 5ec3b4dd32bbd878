"""Sending one request to a System One server, within the account's quota."""

import threading
from typing import Any

import httpx2
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    wait_exponential,
    wait_random,
)

from litsieve.errors import InputError, ServiceError
from litsieve.judging.wire import describe_error, estimate_tokens
from litsieve.progress import say
from litsieve.settings import Settings
from litsieve.store.database import Database
from litsieve.store.pacing import hold_back, reserve_turn, retry_hint

# About a minute and a half of waiting, for a server that has answered before.
_ATTEMPTS = 10
_ATTEMPTS_TO_FIRST_CONNECT = 3
_LONGEST_HINT = 120
_backoff = wait_exponential(multiplier=0.25, max=30) + wait_random(0, 0.25)
_RESUME = "Every answer so far is stored; run the review again to resume."


class TooLongError(Exception):
    """The request is over the model's context limit."""


class StoppedError(Exception):
    """Another request's failure, or Ctrl-C, ended the job."""


class _TransientError(Exception):
    def __init__(self, reason: str, hint: float = 0, throttled: bool = False) -> None:
        super().__init__(reason)
        self.hint, self.throttled = min(hint, _LONGEST_HINT), throttled


class SystemOneClient:
    """Shared by the threads of one job."""

    def __init__(self, database: Database) -> None:
        self._database, self._settings = database, database.settings
        self._key = _api_key(database.settings)
        self._url = f"{self._settings.typesafe_base_url.rstrip('/')}/v1/systemone"
        self._http = httpx2.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx2.Timeout(120, connect=10),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
        )
        self._has_answered = False
        self.stop = threading.Event()
        self.database_access = threading.Semaphore(4)
        """Held around database calls, so that many requests in flight need few connections."""

    def close(self) -> None:
        self._http.close()

    def ask(self, body: dict[str, Any]) -> dict[str, Any]:
        """The reply, or {} if a successful reply is no JSON object."""
        retrying = Retrying(
            retry=retry_if_exception_type(_TransientError),
            stop=lambda state: (
                state.attempt_number
                >= (_ATTEMPTS if self._has_answered else _ATTEMPTS_TO_FIRST_CONNECT)
            ),
            wait=self._wait,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(self._send, body)
        except _TransientError as error:
            raise ServiceError(
                f"The judge keeps failing: {error}. Check TYPESAFE_BASE_URL and the "
                f"connection. {_RESUME}"
            ) from None

    def _send(self, body: dict[str, Any]) -> dict[str, Any]:
        costs = {
            "judge requests": 1 / self._settings.judge_requests_per_second,
            "judge tokens": estimate_tokens(body) / self._settings.judge_tokens_per_second,
        }
        self._sleep(0)
        with self.database_access:
            delay = reserve_turn(self._database, costs)
        self._sleep(delay)
        try:
            response = self._http.post(self._url, json=body)
        except (httpx2.RequestError, httpx2.InvalidURL) as error:
            # The name alone: such a message can quote a header.
            raise _TransientError(f"no answer ({type(error).__name__})") from None
        self._has_answered = True
        try:
            reply = response.json()
        except ValueError:
            reply = {}
        reply = reply if isinstance(reply, dict) else {}
        if not response.is_success:
            raise self._failure(response, describe_error(reply))
        return reply

    def _failure(self, response: httpx2.Response, detail: str) -> Exception:
        status = response.status_code
        if status == 413 or "max_tokens_exceeded" in detail:
            return TooLongError()
        detail = detail.replace(self._key, "[key]") if self._key else detail
        reason = f"HTTP {status} {' '.join(detail.split())[:200]}".strip().rstrip(".")
        if status in (408, 429) or (status >= 500 and status != 501):
            return _TransientError(reason, retry_hint(response.headers), throttled=status == 429)
        if status in (401, 403):
            return ServiceError(f"The judge refused the key ({reason}). Check TYPESAFE_API_KEY.")
        if status == 402:
            return ServiceError(
                f"The judge's account has no credit ({reason}). Add some. {_RESUME}"
            )
        return ServiceError(
            f"The judge refused the request ({reason}). Check the review's judge model, "
            "TYPESAFE_DEFAULT_MODEL, and that TYPESAFE_BASE_URL does not end in /v1."
        )

    def _wait(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        assert isinstance(error, _TransientError)
        seconds = max(error.hint, _backoff(state))
        if error.throttled:
            with self.database_access:
                hold_back(self._database, "judge requests", error.hint or seconds)
        if seconds > 10:
            say(f"The judge: {error}. Trying again in {seconds:.0f} s.")
        return seconds

    def _sleep(self, seconds: float) -> None:
        if self.stop.wait(seconds):
            raise StoppedError


def _api_key(settings: Settings) -> str:
    key = settings.typesafe_api_key.get_secret_value() if settings.typesafe_api_key else ""
    # A local server may need none.
    if not key and settings.typesafe_base_url == Settings.model_fields["typesafe_base_url"].default:
        raise InputError(
            "The judge systemone needs a key. Set TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a "
            "server of your own, or put 'judge: local' in the review file."
        )
    if not (key.isascii() and key.isprintable()):
        raise InputError("TYPESAFE_API_KEY holds characters that no key has. Copy it again.")
    return key

"""The judge behind TypeSafe's Jev, and behind the servers that copy its protocol."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress

from litsieve.errors import ServiceError
from litsieve.judging.systemone_client import StoppedError, SystemOneClient, TooLongError
from litsieve.judging.task import Asked, Recorder, Task
from litsieve.judging.wire import pack, request_body, valid_answers
from litsieve.store.database import Database

_REPEATS = 2
# So many replies in a row without any `answers` come from something that is no judge.
_MOST_FOREIGN_REPLIES = 50


class SystemOneJudge:
    def __init__(self, database: Database, task: Task) -> None:
        self._database, self._task = database, task
        self.model = task.judge.model or database.settings.typesafe_default_model
        self._foreign_replies = 0

    def circumstances(self) -> object:
        return None

    def answer(self, questions: Sequence[Asked], record: Recorder) -> dict[str, int]:
        settings = self._database.settings
        work: Counter[str] = Counter()

        def settle(group: list[Asked]) -> Counter[str]:
            with suppress(StoppedError):
                return self._settle(client, group, record, _REPEATS)
            return Counter()

        with (
            closing(SystemOneClient(self._database)) as client,
            ThreadPoolExecutor(settings.judge_concurrency) as pool,
        ):
            try:
                groups = pack(self._task, questions, settings.judge_papers_per_request)
                for future in as_completed([pool.submit(settle, group) for group in groups]):
                    work += future.result()
            finally:
                # Requests in flight are paid for, so their answers are still awaited and stored.
                client.stop.set()
        return dict(work)

    def _settle(
        self, client: SystemOneClient, group: list[Asked], record: Recorder, repeats: int
    ) -> Counter[str]:
        """Asks, stores what is valid, and asks again in halves for the rest."""
        work = Counter(requests=1)
        try:
            reply = client.ask(request_body(self._task, group))
        except TooLongError:
            rest = group if len(group) > 1 else []
        else:
            self._check_is_judge(reply)
            answers = valid_answers(reply, group)
            if answers:
                version = reply.get("model")
                with client.database_access:
                    record(answers, version if isinstance(version, str) else self.model)
            match reply.get("usage"):
                case {"input_tokens": int(tokens)}:
                    work["input_tokens"] = tokens
            rest = [asked for asked in group if asked not in answers]
        # Halving also isolates a paper that spoils its whole request.
        middle = (len(rest) + 1) // 2
        for half in filter(None, (rest[:middle], rest[middle:])):
            if len(rest) > 1 or repeats:
                work += self._settle(client, half, record, repeats - (len(rest) == 1))
        return work

    def _check_is_judge(self, reply: dict[str, object]) -> None:
        self._foreign_replies = 0 if "answers" in reply else self._foreign_replies + 1
        if self._foreign_replies > _MOST_FOREIGN_REPLIES:
            raise ServiceError(
                "The server's replies hold no answers, so it does not speak System One. "
                "Check TYPESAFE_BASE_URL."
            )

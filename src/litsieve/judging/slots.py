"""How many requests a job has under way."""

import asyncio

# Replies this slow mean that requests queue at the server, where they would time out.
_QUICK, _SLOW = 5, 20
_ON_TRIAL = 4


class Slots:
    """Few until the key and the token estimates are proven; then as many as the server bears."""

    def __init__(self, opening: int, most: int) -> None:
        self._opening, self._most = opening, most
        self._size, self._to_retire = min(_ON_TRIAL, most), 0
        self._free = asyncio.Semaphore(self._size)

    async def __aenter__(self) -> None:
        await self._free.acquire()

    async def __aexit__(self, *_: object) -> None:
        if self._to_retire:
            self._to_retire -= 1
        else:
            self._free.release()

    def open(self) -> None:
        self._widen_to(self._opening)
        self._opening = 0

    def learn(self, seconds_to_reply: float) -> None:
        if seconds_to_reply < _QUICK:
            self._widen_to(self._size + 1)
        elif seconds_to_reply > _SLOW and self._size > 1:
            self._size -= 1
            self._to_retire += 1

    def _widen_to(self, size: int) -> None:
        while self._size < min(size, self._most):
            self._size += 1
            self._free.release()

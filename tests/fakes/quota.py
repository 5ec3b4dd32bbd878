"""The two ways in which a server may keep a quota of requests and tokens per second."""

from collections import deque


class Buckets:
    """Each holds a second's worth."""

    def __init__(self, requests, tokens):
        self._rates = self._levels = (requests, tokens)
        self._last = 0

    def admits(self, now, tokens):
        levels = zip(self._levels, self._rates, strict=True)
        self._levels = [min(rate, level + rate * (now - self._last)) for level, rate in levels]
        self._last = now
        left = [self._levels[0] - 1, self._levels[1] - tokens]
        if min(left) >= 0:
            self._levels = left
        return min(left) >= 0


class SlidingWindow:
    def __init__(self, requests, tokens):
        self._requests, self._tokens = requests, tokens
        self._admitted, self._used = deque(), 0

    def admits(self, now, tokens):
        while self._admitted and self._admitted[0][0] <= now - 1:
            self._used -= self._admitted.popleft()[1]
        if len(self._admitted) + 1 > self._requests or self._used + tokens > self._tokens:
            return False
        self._admitted.append((now, tokens))
        self._used += tokens
        return True

"""A System One server that reads a paper's probability from its text."""

import json
import re
import time
from collections import Counter

from fakes.server import FakeServer, Reply

KEY = "sk-invented-4f9a1c"


def by_last_word(paper, criterion):
    """Sure if the criterion's last word is in the title, in doubt if it is in the abstract."""
    word = re.findall(r"\w+", criterion.lower())[-1]
    if word in paper["title"].lower():
        return 0.93
    return 0.5 if word in paper["abstract"].lower() else 0.04


def failure(status, error_type="", **headers):
    return Reply(status, {"detail": {"error_type": error_type}}, headers)


class FakeSystemOne(FakeServer):
    def __init__(self, probability=by_last_word):
        super().__init__()
        self.probability = probability
        self.latency = 0
        self.most_tokens = 64_000
        self.bytes_per_token = 4.5
        self.quota = None
        self.throttled = 0
        self.billed_tokens = 0
        self.requests = []
        self.times = []
        self.asked = Counter()
        """How often each pair of title and criterion was billed."""

    def answer(self, request, body):
        if (request.command, request.path) != ("POST", "/v1/systemone"):
            return Reply(404, {"detail": "Not Found"})
        if (given := request.headers.get("Authorization")) != f"Bearer {KEY}":
            detail = {"error_type": "authentication_error", "message": f"Bad key {given}"}
            return Reply(401 if given else 403, {"detail": detail})
        asked = json.loads(body)
        if not asked["model"].startswith("jev-"):
            return failure(400, "api_usage_error")
        tokens = 261 + 8 * len(asked["questions"]) + round(len(body) / self.bytes_per_token)
        if tokens > self.most_tokens:
            return failure(400, "max_tokens_exceeded")
        answers = {}
        with self.lock:
            if self.quota and not self.quota.admits(time.monotonic(), tokens):
                self.throttled += 1
                return failure(429, **{"retry-after-ms": "100"})
            self.billed_tokens += tokens
            self.requests.append(asked)
            self.times.append(time.monotonic())
            for name, question in asked["questions"].items():
                paper = _follow(asked["state"], re.search("`(.+?)`", question["instructions"])[1])
                criterion = question["criteria"]["true"]
                self.asked[paper["title"], criterion] += 1
                answers[name] = {"type": "noul", "noul": self.probability(paper, criterion)}
        time.sleep(self.latency)
        model = asked["model"].replace("latest", "1.14.0")
        usage = {"input_tokens": tokens, "output_tokens": 3 * len(answers)}
        return Reply(200, {"model": model, "answers": answers, "usage": usage})


def _follow(state, path):
    for part in re.findall(r"\w+", path):
        state = state[int(part) if part.isdigit() else part]
    return state

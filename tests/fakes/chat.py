"""An OpenAI-compatible chat server that reads a paper's probability from its text."""

import json
import math

from fakes.server import FakeServer, Reply
from fakes.systemone import by_last_word


def error(status, message, code=None, param=None):
    body = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
    return Reply(status, {"error": body})


class FakeChat(FakeServer):
    def __init__(self):
        super().__init__()
        self.gives_logprobs = True
        self.unsupported = set()
        self.thought = ""
        self.requests = []
        self.billed = [0, 0]

    def answer(self, request, body):
        if (request.command, request.path) != ("POST", "/v1/chat/completions"):
            return Reply(404, "404 page not found")
        asked = json.loads(body)
        for name in sorted(self.unsupported & asked.keys()):
            cure = " Use 'max_completion_tokens' instead." * (name == "max_tokens")
            message = f"Unsupported parameter: '{name}' is not supported with this model.{cure}"
            return error(400, message, "unsupported_parameter", name)
        if "top_logprobs" in asked and not asked.get("logprobs"):
            return error(400, "This parameter needs another.")
        system, user = (message["content"] for message in asked["messages"])
        criterion = system.partition("description?\n")[2].partition("\n")[0]
        yes = by_last_word(json.loads(user), criterion)
        # A tenth goes to other words, and yes has two spellings.
        shares = {"Yes": 0.6 * yes, " yes": 0.3 * yes, "No": 0.9 * (1 - yes), "The": 0.1}
        top = [{"token": token, "logprob": math.log(share)} for token, share in shares.items()]
        tokens = [
            {"token": word, "logprob": 0, "top_logprobs": [{"token": word, "logprob": 0}]}
            for word in self.thought.split()
        ]
        tokens.append(top[0 if yes >= 0.5 else 2] | {"top_logprobs": top})
        tokens = tokens[: asked.get("max_tokens") or asked["max_completion_tokens"]]
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": " ".join(one["token"] for one in tokens)},
            "logprobs": {"content": tokens}
            if self.gives_logprobs and "logprobs" in asked
            else None,
        }
        usage = {"prompt_tokens": len(system + user) // 4, "completion_tokens": len(tokens)}
        with self.lock:
            self.requests.append(asked)
            self.billed = [sum(pair) for pair in zip(self.billed, usage.values(), strict=True)]
        return Reply(200, {"model": f"{asked['model']}-0613", "choices": [choice], "usage": usage})

"""A System One server on loopback for benchmarks/judging.py, cheap enough not to be what is timed.

It runs in a process of its own and prints its port. `POST /reset` sets its quota and latency and
clears its books; `GET /books` gives them.
"""

import asyncio
import logging
import socket
import sys
import time
import zlib
from collections import Counter
from pathlib import Path

import orjson
from aiohttp import web

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from fakes.quota import Buckets, SlidingWindow

MOST_TOKENS = 32_000


def probability(paper):
    return zlib.crc32(paper["title"].encode()) % 101 / 100


class Server:
    async def reset(self, request):
        wanted = await request.json()
        kind = SlidingWindow if wanted["sliding"] else Buckets
        self.quota = kind(wanted["requests"], wanted["tokens"])
        self.latency, self.throttled, self.billed, self.asked = wanted["latency"], 0, [], Counter()
        return web.Response()

    async def books(self, _):
        repeats = self.asked.total() - len(self.asked)
        return _json({"billed": self.billed, "throttled": self.throttled, "repeats": repeats})

    async def judge(self, request):
        body = await request.read()
        now, asked = time.monotonic(), orjson.loads(body)
        papers = asked["state"]["papers"]
        # By words, so that the client's guess by bytes is off, and unevenly so.
        tokens = 261 + 8 * len(papers) + round(1.7 * body.count(b" "))
        if tokens > MOST_TOKENS:
            return _json({"detail": {"error_type": "max_tokens_exceeded"}}, 400)
        if not self.quota.admits(now, tokens):
            self.throttled += 1
            return _json({"detail": "Too many requests"}, 429)
        self.billed.append((now, tokens))
        criterion = asked["questions"]["q0"]["criteria"]["true"]
        self.asked.update(hash((criterion, *paper.values())) for paper in papers)
        answers = {
            name: {"type": "noul", "noul": probability(paper)}
            for name, paper in zip(asked["questions"], papers, strict=True)
        }
        await asyncio.sleep(self.latency)
        usage = {"input_tokens": tokens, "output_tokens": 2 * len(answers)}
        return _json({"model": asked["model"], "answers": answers, "usage": usage})


def _json(value, status=200):
    return web.Response(body=orjson.dumps(value), status=status, content_type="application/json")


if __name__ == "__main__":
    server, app = Server(), web.Application()
    app.router.add_post("/reset", server.reset)
    app.router.add_get("/books", server.books)
    app.router.add_post("/v1/systemone", server.judge)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(listener.getsockname()[1], flush=True)
    # A killed client is part of the benchmark, and needs no traceback.
    logging.disable()
    web.run_app(app, sock=listener, print=None, access_log=None, backlog=1024)

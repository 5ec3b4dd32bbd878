"""Perplexity's embeddings endpoint. A vector is a sum over the text's words."""

import base64
import json
import zlib

import numpy as np

from fakes.server import FakeServer, Reply

KEY = "pplx-invented-77"


def vector_of(text):
    words = text.lower().split()
    total = sum(np.random.default_rng(zlib.crc32(w.encode())).normal(size=1024) for w in words)
    return np.rint(total / np.abs(total).max() * 100).astype(np.int8)


class FakePerplexity(FakeServer):
    def __init__(self):
        super().__init__()
        self.texts = []

    def answer(self, request, body):
        if request.headers.get("Authorization") != f"Bearer {KEY}":
            return Reply(401)
        asked = json.loads(body)
        texts = asked["input"]
        too_much = len(texts) > 512 or sum(map(len, texts)) / 4 > 120_000
        wrong = request.path != "/v1/embeddings" or asked["encoding_format"] != "base64_int8"
        if too_much or wrong or not all(texts):
            return Reply(400)
        self.texts += texts
        data = [
            {"index": index, "embedding": base64.b64encode(vector_of(text).tobytes()).decode()}
            for index, text in enumerate(texts)
        ]
        # Nothing promises that they come in order.
        return Reply(200, {"data": data[::-1], "model": asked["model"]})

"""Semantic Scholar and OpenAlex over one invented graph, with their caps and their silences."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha1
from urllib.parse import parse_qsl, unquote, urlsplit

from fakes.server import FakeServer, Reply

KEY = "invented-7c1e55"


@dataclass(eq=False)
class Node:
    name: str
    arxiv: str | None = None
    doi: str | None = None
    day: str | None = "2024-01-10"
    references: list = field(default_factory=list)
    """None stands for an entry that matches no paper."""
    citers: list = field(default_factory=list)
    withheld: bool = False
    counted_as_zero: bool = False


class Graph:
    def __init__(self):
        self.nodes = {}

    def __getitem__(self, name):
        """A name that begins with 10. is a DOI, one that begins with a digit an arXiv id."""
        if name not in self.nodes:
            is_doi = name.startswith("10.")
            arxiv = name if name[0].isdigit() and not is_doi else None
            self.nodes[name] = Node(name, arxiv, name if is_doi else None)
        return self.nodes[name]

    def cite(self, citing, *cited):
        for name in cited:
            self[citing].references.append(name and self[name])
            if name:
                self[name].citers.append(self[citing])


class _Service(FakeServer):
    def __init__(self, graph):
        super().__init__()
        self.graph = graph
        self.requests = []
        self.times = []

    def answer(self, request, body):
        address = urlsplit(request.path)
        asked = dict(parse_qsl(address.query))
        ids = json.loads(body)["ids"] if body else []
        self.requests.append((unquote(address.path), asked, ids, dict(request.headers)))
        self.times.append(time.monotonic())
        return self.serve(unquote(address.path), asked, ids, request.headers)


def _hash(node):
    return sha1(node.name.encode()).hexdigest()


class FakeSemanticScholar(_Service):
    def __init__(self, graph):
        super().__init__(graph)
        self.url += "/graph/v1"
        self.heaviest_batch = 500
        self.filters_by_date = True

    def serve(self, path, asked, ids, headers):
        if headers.get("x-api-key", KEY) != KEY:
            return Reply(403, {"message": f"Forbidden: {headers['x-api-key']}"})
        known = {}
        for node in self.graph.nodes.values():
            known |= {f"ARXIV:{node.arxiv}": node, f"DOI:{node.doi}": node, _hash(node): node}
        if path == "/graph/v1/paper/batch":
            return self._batch([known.get(name) for name in ids], asked["fields"].split(","))
        name, _, kind = path.removeprefix("/graph/v1/paper/").rpartition("/")
        if name not in known:
            return Reply(404, {"error": f"Paper with id {name} not found"})
        return self._page(known[name], kind, asked)

    def _batch(self, nodes, fields):
        if len(nodes) > 500:
            return Reply(400, {"error": "Too many ids"})
        if not any(nodes):
            return Reply(400, {"error": "No valid paper ids given"})
        if len(nodes) > self.heaviest_batch:
            return Reply(504, {"message": "Endpoint request timed out"})
        room, records = 9_999, []
        for node in nodes:
            records.append(node and {"paperId": _hash(node)})
            for name in fields if node else ():
                if name in ("referenceCount", "citationCount"):
                    linked = node.references if name == "referenceCount" else node.citers
                    records[-1][name] = 0 if node.counted_as_zero else len(linked)
                elif name in ("references.externalIds", "citations.externalIds"):
                    kind = name.partition(".")[0]
                    linked = self._linked(node, kind)
                    shown = linked and [self._brief(one) for one in linked[: min(room, 1_000)]]
                    records[-1][kind] = shown
                    room -= len(shown or ())
                else:
                    return Reply(400, {"error": f"Unrecognized or unsupported fields: [{name}]"})
        return Reply(body=json.dumps(records))

    def _page(self, node, kind, asked):
        offset, limit = int(asked.get("offset", 0)), int(asked.get("limit", 100))
        if limit > 1_000 or offset + limit >= 10_000:
            return Reply(400, {"error": "offset + limit must be < 10000"})
        if (linked := self._linked(node, kind)) is None:
            return Reply(body={"offset": offset, "data": None})
        if self.filters_by_date and "publicationDateOrYear" in asked:
            since, until = asked["publicationDateOrYear"].split(":")
            linked = [one for one in linked if one.day and since <= one.day <= until]
        item = "citedPaper" if kind == "references" else "citingPaper"
        data = [{item: self._brief(one)} for one in linked[offset : offset + limit]]
        following = {"next": offset + limit} if offset + limit < len(linked) else {}
        return Reply(body={"offset": offset, **following, "data": data})

    def _linked(self, node, kind):
        return node.citers if kind == "citations" else None if node.withheld else node.references

    def _brief(self, node):
        if not node:
            return {"paperId": None, "externalIds": None}
        ids = {"ArXiv": node.arxiv, "DOI": node.doi and node.doi.upper(), "CorpusId": 1}
        return {"paperId": _hash(node), "externalIds": {k: v for k, v in ids.items() if v}}


def _work_id(node):
    return f"W{int(_hash(node)[:10], 16)}"


def _doi(node):
    """A published paper has only its publisher's."""
    return node.doi or (node.arxiv and f"10.48550/arxiv.{node.arxiv}")


class FakeOpenAlex(_Service):
    def __init__(self, graph):
        super().__init__(graph)
        self.allowance = 10_000

    def serve(self, path, asked, ids, headers):
        if headers.get("Authorization", f"Bearer {KEY}") != f"Bearer {KEY}":
            return Reply(401, {"error": "Invalid key", "message": headers["Authorization"]})
        known = defaultdict(lambda: None)
        for node in self.graph.nodes.values():
            known |= {_doi(node): node, _work_id(node): node}
        if path.startswith("/works/"):
            if not (node := known[path.removeprefix("/works/").removeprefix("doi:")]):
                return Reply(404, "<!doctype html>\n<title>404 Not Found</title>")
            if path.startswith("/works/doi:"):
                return Reply(301, headers={"Location": f"/works/{_work_id(node)}"})
            return Reply(body=self._work(node))
        if self.allowance <= 0:
            spent = {"x-ratelimit-remaining-usd": 0, "x-ratelimit-reset": 3600}
            return Reply(429, {"error": "Rate limit exceeded"}, spent)
        self.allowance -= 1
        name, _, values = asked["filter"].partition(":")
        size = int(asked.get("per_page", 25))
        if size > 100 or "," in values or values.count("|") >= 100:
            return Reply(400, {"error": "Invalid query parameters error.", "message": ""})
        found = [node for value in values.split("|") if (node := known[value])]
        if name != "doi":
            side = {"cites": "citers", "cited_by": "references"}[name]
            found = [one for node in found for one in getattr(node, side) if one]
        start = 0 if asked["cursor"] == "*" else int(asked["cursor"])
        works = map(self._work, found[start : start + size])
        page = [{name: work[name] for name in asked["select"].split(",")} for work in works]
        meta = {"count": len(found), "next_cursor": str(start + size) if page else None}
        return Reply(body={"meta": meta, "results": page})

    def _work(self, node):
        pages = [None, node.arxiv and f"http://arxiv.org/abs/{node.arxiv}"]
        references = [_work_id(one) if one else f"W{at}" for at, one in enumerate(node.references)]
        return {
            "id": f"https://openalex.org/{_work_id(node)}",
            "doi": _doi(node) and f"https://doi.org/{_doi(node)}",
            "locations": [{"landing_page_url": page} for page in pages],
            "referenced_works": [f"https://openalex.org/{one}" for one in references],
            "cited_by_count": len(node.citers),
        }

"""One JSON object a line: the Kaggle arXiv snapshot, or litsieve's own layout."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from litsieve.corpus.readers.columns import pick_fields
from litsieve.corpus.readers.fields import Fields, make_arxiv_record, make_record
from litsieve.corpus.readers.source import BadFileError, Source
from litsieve.corpus.readers.text import decode, open_bytes
from litsieve.corpus.record import Authority, Record, Refusal

MAX_LINE = 10_000_000


def read(path: Path) -> Source:
    with open_bytes(path) as file:
        head = file.read(4096)
    encoding = json.detect_encoding(head)
    start = head.decode(encoding, errors="replace").lstrip()
    if start.startswith(("[", "{\n", "{\r")):
        raise BadFileError(
            "it is one JSON document, and litsieve reads one paper a line. "
            "Convert it, for example with: jq -c '.[]'"
        )
    return Source(_records(path, encoding))


def _records(path: Path, encoding: str) -> Iterator[Record | Refusal]:
    # Bytes that are not UTF-8 survive as surrogates, for `decode` to judge line by line.
    with io.TextIOWrapper(open_bytes(path), encoding, errors="surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
            where = f"line {number}"
            if len(line) == MAX_LINE and not line.endswith("\n"):
                while (rest := file.readline(MAX_LINE)) and not rest.endswith("\n"):
                    pass
                yield Refusal(where, f"it is longer than {MAX_LINE:,} characters")
            elif (line := line.lstrip("\ufeff").strip()) and not line.startswith("```"):
                yield _record(line, where)


def _record(line: str, where: str) -> Record | Refusal:
    if not line.isascii():
        line = decode(line.encode(errors="surrogateescape"))
    try:
        paper = _load(line)
    except (ValueError, RecursionError) as error:
        return Refusal(where, f"it is not valid JSON ({getattr(error, 'msg', 'too complex')})")
    if not isinstance(paper, dict):
        return Refusal(where, "it is not a JSON object")
    fields = pick_fields(paper)
    if "versions" in paper and "submitted" not in fields:
        fields |= _kaggle_dates(paper)
        # A copy with fewer keys cannot vouch that a paper has no DOI or comments.
        if "submitter" in paper or "update_date" in paper:
            return make_arxiv_record(fields, where, paper.items())
    return make_record(fields, where, Authority.SNAPSHOT, cells=paper.items())


def _load(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        # Python's own writer leaves NaN for a missing value, and half an emoji in a shortened text.
        return json.loads(line, parse_constant=lambda _: None)


def _kaggle_dates(paper: dict[str, Any]) -> Fields:
    # Early snapshots list the dates apart from the versions.
    versions = paper.get("versions_dates") or paper["versions"]
    first = versions[0] if isinstance(versions, list) and versions else None
    if isinstance(first, dict):
        first = first.get("created")
    return {"submitted": None if first == "v1" else first, "modified": paper.get("update_date")}

"""One JSON object a line: the Kaggle arXiv snapshot, or litsieve's own layout."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from litsieve.corpus.readers.columns import pick_fields
from litsieve.corpus.readers.fields import Fields, make_arxiv_record, make_record
from litsieve.corpus.readers.source import BadFileError, Source
from litsieve.corpus.readers.text import encoding_of, open_bytes
from litsieve.corpus.record import Authority, Record, Refusal

MAX_LINE = 10_000_000
_SAMPLE_BYTES = 2**20


def read(path: Path) -> Source:
    with open_bytes(path) as file:
        sample = file.read(_SAMPLE_BYTES)
    if len(sample) == _SAMPLE_BYTES:
        # End on a whole character: JSON's quotes are ASCII, and UTF-16 comes in pairs of bytes.
        sample = sample[: (sample.rfind(b'"') + 1) & ~1].rstrip(bytes(range(128, 256)))
    encoding = encoding_of(sample)
    start = sample.decode(encoding, errors="replace").lstrip("\ufeff \t\r\n")
    if start.startswith(("[", "{\n", "{\r")):
        raise BadFileError(
            "it is one JSON document, and litsieve reads one paper a line. "
            "Convert it, for example with: jq -c '.[]'"
        )
    return Source(_records(path, encoding))


def _records(path: Path, encoding: str) -> Iterator[Record | Refusal]:
    # A damaged byte becomes a surrogate, for which orjson refuses that line alone.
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
    try:
        paper = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        return Refusal(where, f"it is not valid JSON ({error.msg})")
    if not isinstance(paper, dict):
        return Refusal(where, "it is not a JSON object")
    fields = pick_fields(paper)
    if "versions" in paper and ("submitter" in paper or "update_date" in paper):
        return make_arxiv_record(fields | _kaggle_dates(paper), where)
    return make_record(fields, where, Authority.SNAPSHOT)


def _kaggle_dates(paper: dict[str, Any]) -> Fields:
    # Early snapshots list the dates apart from the versions.
    versions = paper.get("versions_dates") or paper["versions"]
    first = versions[0] if isinstance(versions, list) and versions else None
    if isinstance(first, dict):
        first = first.get("created")
    return {"submitted": None if first == "v1" else first, "modified": paper.get("update_date")}

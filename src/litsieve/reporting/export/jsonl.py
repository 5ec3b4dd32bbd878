"""JSON lines."""

from collections.abc import Iterator
from typing import TextIO

import orjson

from litsieve.reporting.export.rows import Heading, Row


def write(papers: Iterator[Row], heading: Heading, file: TextIO) -> None:
    for row in papers:
        file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE).decode())

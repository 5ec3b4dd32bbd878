"""Records parsed and stored per second, from a loopback server that has its pages ready.

    python benchmarks/harvest.py DATA_FOLDER

Beside it: Sickle's own iterator, with each page upserted into one plain table.
"""

import sys
import tempfile
import time
from datetime import date
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import psycopg
from sickle import Sickle
from variations import COLUMNS, real_papers

import litsieve
from litsieve.store.server import stop_server

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from fakes.arxiv import Entry, FakeArxiv

RECORDS, PAGE_SIZE, SINCE = 130_000, 1_300, date(2019, 1, 1)


class PreparedArxiv(FakeArxiv):
    def prepare(self):
        asked = {"metadataPrefix": "arXivRaw", "set": "cs", "from": str(SINCE)}
        pages = range(0, len(self.entries), self.page_size)
        self.pages = {start: self._list(asked | {"skip": start}) for start in pages}
        for page in self.pages.values():
            page.body = page.body.encode()

    def answer(self, request, body):
        token = dict(parse_qsl(urlsplit(request.path).query)).get("resumptionToken", "")
        return self.pages[int(dict(parse_qsl(unquote(token))).get("skip", 0))]


def harvest_plainly(url, address):
    with psycopg.connect(address) as connection:
        connection.execute("CREATE TABLE plain (id text PRIMARY KEY, title text, abstract text)")
        rows = []
        for record in Sickle(url).ListRecords(metadataPrefix="arXivRaw", set="cs"):
            rows.append([record.metadata[name][0] for name in ("id", "title", "abstract")])
            if len(rows) == PAGE_SIZE:
                insert = "INSERT INTO plain VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
                connection.cursor().executemany(insert, rows)
                connection.commit()
                rows = []


def main(data):
    with PreparedArxiv(PAGE_SIZE) as arxiv, tempfile.TemporaryDirectory() as home:
        for row in real_papers(data).select(COLUMNS).slice(0, RECORDS).to_pylist():
            texts = row["title"], row["abstract"], ", ".join(row["authors"])
            day = row["submitted"]
            arxiv.add(Entry(row["id"], day, day, *texts, " ".join(row["categories"])))
        arxiv.prepare()
        try:
            library = litsieve.open(home, oai_url=arxiv.url, oai_delay=0)
            started = time.perf_counter()
            added = library.harvest(SINCE).added
            print(f"litsieve: {added:,} records, {added / (time.perf_counter() - started):,.0f}/s")
            started = time.perf_counter()
            harvest_plainly(arxiv.url, library.database.conninfo)
            print(f"Sickle and INSERT: {RECORDS / (time.perf_counter() - started):,.0f}/s")
        finally:
            stop_server(Path(home))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

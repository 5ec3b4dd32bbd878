from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litsieve.corpus.oai import BrokenPage, OaiError, parse_page
from litsieve.corpus.readers import read_file
from litsieve.corpus.record import Authority, Record
from litsieve.errors import InputError

RAW = r"""<arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/"><id>2401.00010</id>
<version version="v1"><date>Mon, 8 Jan 2024 20:00:00 GMT</date></version>
<version version="v2"><date>Fri, 07 Mar 2025 09:00:00 GMT</date>
<source_type>ID</source_type></version>
<title>G\"odel &amp; the
  $\O(n)$ otter</title><authors>Zo\"e Ash (Here, There) and Bo Elm, Jr</authors>
<categories>cs.NA math.NA cs.LG</categories><doi>10.1000/A 10.1000/B</doi>
<abstract>  Otters
count. </abstract></arXivRaw>"""
ARXIV = """<arXiv xmlns="http://arxiv.org/OAI/arXiv/"><id>2401.00010</id>
<created>2024-03-07</created><title>Otters</title><authors><author><keyname>Sudha</keyname></author>
<author><keyname>Elm</keyname><forenames>Bo</forenames><suffix>Jr</suffix></author></authors>
</arXiv>"""
DUBLIN_CORE = """<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/"
xmlns="http://purl.org/dc/elements/1.1/"><title>Otters</title><creator>Ash, Zoë</creator>
<description>They count.</description><description>Comment: 9 pages</description>
<date>2024-01-08</date><date>2025-03-07</date>
<identifier>http://arxiv.org/abs/2401.00010</identifier><identifier>J. Otters 1</identifier>
<identifier>doi:10.1000/A</identifier></o:dc>"""


def record(metadata):
    return (
        "<record><header><identifier>oai:arXiv.org:2401.00010</identifier>"
        "<datestamp>2025-03-10</datestamp><setSpec>cs:cs:LG</setSpec></header>"
        f"<metadata>{metadata}</metadata></record>"
    )


def reply(body, year=2026):
    return (
        '<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<responseDate>{year}-05-01T10:00:00Z</responseDate>{body}</OAI-PMH>"
    ).encode()


def listing(*parts, year=2026):
    return reply(f"<ListRecords>{''.join(parts)}</ListRecords>", year)


def test_raw_record_and_token():
    token = '<resumptionToken expirationDate="2026-05-02T00:00:00Z">a%3Db</resumptionToken>'
    page = parse_page(listing(record(RAW), token))
    assert page.records == [
        Record(
            title=r"Gödel & the $\O(n)$ otter",
            abstract="Otters count.",
            arxiv_id="2401.00010",
            doi="10.1000/a",
            authors=["Zoë Ash", "Bo Elm Jr"],
            categories=["math.NA", "cs.LG"],
            submitted=date(2024, 1, 8),
            announced=date(2024, 1, 10),
            modified=date(2025, 3, 10),
            comments="",
            journal_ref="",
            withdrawn=True,
            authority=Authority.ARXIV,
            where="line 1",
        )
    ]
    assert (page.token, page.token_expires) == ("a%3Db", datetime(2026, 5, 2, tzinfo=UTC))
    assert page.responded == datetime(2026, 5, 1, 10, tzinfo=UTC)


def test_a_paper_reinstated_by_a_later_version_is_not_withdrawn():
    raw = RAW.replace("<title>", '<version version="v10"><date/></version><title>')
    page = parse_page(reply(f"<GetRecord>{record(raw)}</GetRecord>"))
    assert page.records[0].withdrawn is False


@pytest.mark.parametrize(("year", "submitted"), [(2024, date(2024, 3, 7)), (2026, None)])
def test_created_is_the_first_version_only_on_the_old_server(year, submitted):
    (paper,) = parse_page(listing(record(ARXIV), year=year)).records
    assert (paper.submitted, paper.doi, paper.withdrawn) == (submitted, "", None)
    assert paper.authors == ["Sudha", "Bo Elm Jr"]


def test_dublin_core():
    (paper,) = parse_page(listing(record(DUBLIN_CORE))).records
    assert (paper.arxiv_id, paper.doi) == ("2401.00010", "10.1000/a")
    assert (paper.submitted, paper.categories) == (date(2024, 1, 8), ["cs.LG"])
    assert (paper.abstract, paper.authors) == ("They count.", ["Zoë Ash"])
    assert (paper.comments, paper.journal_ref) == ("9 pages", "J. Otters 1")


def test_every_header_is_accounted_for():
    deleted = record("").replace("<header>", '<header status="deleted">')
    misdated = record(RAW.replace("8 Jan", "38 Jan"))
    page = parse_page(listing(deleted, record(""), misdated, record(RAW), "<resumptionToken/>"))
    assert (page.deleted, len(page.refusals), len(page.records)) == (["2401.00010"], 2, 1)
    assert "2401.00010" in page.refusals[1].reason
    assert page.datestamps == [date(2025, 3, 10)] * 4
    assert page.token is None


@pytest.mark.parametrize("code", ["noRecordsMatch", "idDoesNotExist"])
def test_empty_answers(code):
    page = parse_page(reply(f'<error code="{code}">Nothing</error>'))
    assert (page.records, page.token) == ([], None)


def test_other_errors_carry_their_code():
    with pytest.raises(OaiError, match="Expired") as raised:
        parse_page(reply('<error code="badResumptionToken">Expired</error>'))
    assert raised.value.code == "badResumptionToken"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Rate exceeded.",
        b"<html><body>Busy</body></html>",
        reply("<Identify/>"),
        listing(record(RAW.replace("Otters", "&x;"))).replace(
            b"<OAI-PMH", b'<!DOCTYPE OAI-PMH [<!ENTITY x "y">]><OAI-PMH'
        ),
    ],
)
def test_broken_pages(content):
    with pytest.raises(BrokenPage):
        parse_page(content)


@settings(derandomize=True, max_examples=100)
@given(st.integers(0, len(listing(record(RAW))) - 1))
def test_a_page_cut_anywhere_is_broken(length):
    with pytest.raises(BrokenPage):
        parse_page(listing(record(RAW))[:length])


def test_saved_page(tmp_path):
    path = tmp_path / "page"
    path.write_bytes(listing(record(RAW)))
    assert list(read_file(path).records) == parse_page(path.read_bytes()).records
    path.write_bytes(listing(record(RAW))[:-20])
    with pytest.raises(InputError, match="cut off"):
        read_file(path)

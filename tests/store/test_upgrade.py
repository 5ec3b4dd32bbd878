"""What a released version stored opens whole. Beside each dump is what that release exported."""

import json
from pathlib import Path

import psycopg
import pytest

import litsieve


@pytest.mark.parametrize("dump", sorted(Path(__file__).with_name("released").glob("*.sql")))
def test_a_released_database_opens_whole(environment, new_database, judge, dump):
    address = new_database("template0")
    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(dump.read_bytes())
    with litsieve.open(database_url=address) as library:
        for name, expected in json.loads(dump.with_suffix(".json").read_text()).items():
            rows = [{field: row[field] for field in expected[0]} for row in library.set(name)]
            assert rows == expected != []
        for review in library.reviews.names():
            assert library.reviews.run(review).version == 1
            library.decisions.decide(review, "exclude", "2401.00000")
            library.reviews.run(review)
            assert "2401.00000" in [one.id for one in library.reviews.diff(review).went]
    assert not judge.requests

import pytest

import litsieve
from fakes.pool import PAPERS
from litsieve.judging import dispatcher, jobs


@pytest.fixture
def pool(library, load, monkeypatch):
    """Gives the corpus as a library with other settings sees it."""
    monkeypatch.setenv("LITSIEVE_JUDGE", "systemone")
    monkeypatch.setattr(jobs, "PAPERS_PER_BATCH", 20)
    monkeypatch.setattr(dispatcher, "FIRST_BACKOFF", 0.02)
    load(PAPERS)
    opened = []

    def corpus(**settings):
        opened.append(litsieve.open(**settings))
        return opened[-1].corpus

    yield corpus
    for one in opened:
        one.close()

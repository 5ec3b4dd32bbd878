"""System One's format, against the maker's SDK and an independent server."""

import json
from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jevcompat.mock import MockConfig, Running
from typesafe_sdk import Noul, TypeSafeClient

import litsieve
from fakes.pool import CRITERION
from fakes.systemone import KEY
from litsieve.corpus.papers import Paper
from litsieve.corpus.scope import Scope
from litsieve.judging.endpoints import JEV_PRICE
from litsieve.judging.systemone import MOST_TOKENS, SystemOneWire
from litsieve.judging.task import Asked, Task
from litsieve.settings import load_settings


def wire(kind="screening", model="jev-latest", **overrides):
    judge, criteria = {"name": "systemone", "model": model}, {"": {"include": CRITERION}}
    task = Task(judge=judge, kind=kind, criteria=criteria, pool=Scope(sequence=1))
    return SystemOneWire(load_settings("no such home", **overrides), task)


def asked(*abstracts):
    return [
        Asked(Paper(n, str(n), f"Title {n}", text, None, UUID(int=n)), "")
        for n, text in enumerate(abstracts)
    ]


@settings(max_examples=30)
@given(st.lists(st.integers(0, 120_000), max_size=25), st.integers(1, 12))
def test_packing_takes_the_longest_prefix_that_fits(lengths, most):
    ours = wire(judge_papers_per_request=most)
    questions, plainly = asked(*("x" * length for length in lengths)), []
    for one in questions:
        longer = [*plainly[-1], one] if plainly else []
        if 0 < len(longer) <= most and ours.request(longer).guess <= MOST_TOKENS:
            plainly[-1] = longer
        else:
            plainly.append([one])
    assert list(ours.pack(questions)) == plainly


@pytest.mark.parametrize("kind", ["screening", "classification"])
def test_the_makers_sdk_sends_and_reads_the_same(judge, kind):
    ours, replies = wire(kind), []
    group = next(ours.pack(asked("Über sieves", 'On "nets"')))
    body = json.loads(ours.request(group).body)
    questions = {
        name: Noul(instructions=one["instructions"], criteria=one["criteria"])
        for name, one in body["questions"].items()
    }
    judge.script = [lambda reply: replies.append(reply.body) or reply]
    with TypeSafeClient(api_key=KEY, base_url=judge.url, compression=False) as client:
        theirs = client.system_one(body["state"], questions)
    assert judge.requests == [body]
    reading = ours.read(replies[0], group)
    assert list(reading.answers.values()) == [one.noul for one in theirs.answers.values()]
    assert (reading.model, reading.tokens[0]) == (theirs.model, theirs.usage.input_tokens)


def test_against_the_independent_mock(pool, library):
    config = MockConfig(key=KEY, busy_every=3)

    def screen(*faults, **overrides):
        config.faults = frozenset(faults)
        few = pool(typesafe_base_url=mock.url, typesafe_default_model="jev-latest", **overrides)
        return few.filter(keywords=["knots"]).screen(f"{faults}", threshold=0)

    with Running(config) as mock:
        assert len({row["probability"] for row in screen()}) == 10
        assert len(screen("first-question-only")) == 10
        config.busy_every = 0
        strict = ("strict-ids", "forbid-extra", "string-only-text", "noul-two-sided")
        assert len(screen(*strict, "reject-array-state", "noul-needs-instructions")) == 10
        odd = ("plain-content-type", "float-usage", "extra-answer", "nan", "unprefixed-extra")
        assert len(screen(*odd)) == 10
        assert library.costs.report().total.possibly_billed == 0
        assert len(screen("no-usage")) == 10
        assert library.costs.report().total.possibly_billed == 1
        for fault in ("noul-range", "boolean-type", "xssi-200"):
            assert len(screen(fault).status("unjudged")) == 10
        for fault in ("wrong-route", "reject-jev-latest", "auth-x-api-key"):
            with pytest.raises(litsieve.ServiceError, match="refused"):
                screen(fault)
        for fault in ("text-errors", "auth-invalid-403-text"):
            with pytest.raises(litsieve.ServiceError, match="refused the key"):
                screen(fault, typesafe_api_key="wrong")


def test_only_an_open_model_on_this_machine_is_free():
    here = {"typesafe_base_url": "http://localhost:11434"}
    assert wire(model="nimble", **here).endpoint.price.input == 0
    assert wire(model="nimble", systemone_price=2, **here).endpoint.price.input == 2
    assert (
        wire(**here).endpoint.price.input == wire(model="other").endpoint.price.input == JEV_PRICE
    )


@pytest.mark.parametrize("url", ["localhost:8787", "http://me:secret@localhost", "http://[", ""])
def test_a_bad_address_is_refused_and_not_shown(url):
    with pytest.raises(litsieve.InputError, match="TYPESAFE_BASE_URL") as raised:
        wire(typesafe_base_url=url)
    assert "secret" not in str(raised.value)

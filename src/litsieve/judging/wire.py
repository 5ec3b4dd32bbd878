"""System One's wire format: requests about papers, and what their replies say."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from litsieve.corpus.papers import Paper
from litsieve.judging.task import Asked, Task

# The strictest hosts take 64 questions. Jev takes 32,000 tokens of state; the rest is a margin
# for an estimate made without its tokenizer.
MOST_QUESTIONS = 64
MOST_TOKENS = 24_000
_CHARACTERS_PER_TOKEN = 4
_TOKENS_PER_REQUEST, _TOKENS_PER_QUESTION = 261, 8


def pack(task: Task, questions: Sequence[Asked], most_papers: int) -> Iterator[list[Asked]]:
    """Groups questions into requests, in order.

    Papers in one state sway each other's answers. A screen bears that, for a fraction of the
    cost; a classification sends each paper alone.
    """
    if task.kind == "classification":
        for _, same_paper in groupby(questions, key=lambda asked: asked.paper.text):
            labels = list(same_paper)
            yield from (
                labels[at : at + MOST_QUESTIONS] for at in range(0, len(labels), MOST_QUESTIONS)
            )
        return
    start = 0
    while start < len(questions):
        group = list(questions[start : start + most_papers])
        while len(group) > 1 and estimate_tokens(request_body(task, group)) > MOST_TOKENS:
            group.pop()
        yield group
        start += len(group)


def request_body(task: Task, questions: Sequence[Asked]) -> dict[str, Any]:
    """Papers go in the state only, as data; nothing of theirs enters an instruction."""
    papers = list(dict.fromkeys(asked.paper for asked in questions))
    if task.kind == "classification":
        state: dict[str, Any] = {"paper": _described(papers[0])}
        paths = {papers[0]: "paper"}
    else:
        state = {"papers": [_described(paper) for paper in papers]}
        paths = {paper: f"papers[{index}]" for index, paper in enumerate(papers)}
    return {
        "model": task.judge.model,
        "state": state,
        "questions": {
            f"q{index}": _question(task, asked, paths[asked.paper])
            for index, asked in enumerate(questions)
        },
    }


def estimate_tokens(body: dict[str, Any]) -> int:
    characters = len(json.dumps([body["state"], body["questions"]], ensure_ascii=False).encode())
    overhead = _TOKENS_PER_REQUEST + _TOKENS_PER_QUESTION * len(body["questions"])
    return overhead + characters // _CHARACTERS_PER_TOKEN


def valid_answers(reply: dict[str, Any], questions: Sequence[Asked]) -> dict[Asked, float]:
    """Leaves out whatever is missing, of another type, or no probability."""
    found = {}
    answers = reply.get("answers")
    for index, asked in enumerate(questions):
        match answers.get(f"q{index}") if isinstance(answers, dict) else None:
            case {"type": "noul", "noul": int() | float() as value}:
                if not isinstance(value, bool) and 0 <= value <= 1:
                    found[asked] = float(value)
    return found


def describe_error(reply: dict[str, Any]) -> str:
    """Never the `input` of a schema violation, which echoes the request."""
    match reply.get("detail") or reply.get("error"):
        case str(text):
            return text
        case [{"msg": str(text)}, *_]:
            return text
        case dict(detail):
            return " ".join(str(detail[k]) for k in ("error_type", "message") if detail.get(k))
    return ""


def _described(paper: Paper) -> dict[str, str]:
    return {"title": paper.title, "abstract": paper.abstract}


def _question(task: Task, asked: Asked, path: str) -> dict[str, Any]:
    criterion = task.criteria[asked.criterion]
    otherwise = "The paper does not fit that description."
    return {
        "type": "noul",
        "instructions": f"Does the paper in `{path}` fit the description given for true?",
        "criteria": {
            "true": criterion.include,
            "false": f"{otherwise} Or: {criterion.exclude}" if criterion.exclude else otherwise,
        },
    }

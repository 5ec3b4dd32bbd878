"""Separates what a criterion asks for from what it rules out."""

import re
from dataclasses import dataclass

_SENTENCE_END = re.compile(r"(?<=[.;!?])(?<!e\.g\.)(?<!i\.e\.)\s+|\n+")
_PAPERS = r"(?:papers?|stud(?:y|ies)|works?|articles?|publications?|research)"
_OPENING = re.compile(
    rf"^(?:(?:include|keep|find)\b:?\s*)?(?:(?:only|all|any|every)\s+)?"
    rf"(?:{_PAPERS}\s+(?:that|which|on|about|in which|where)\s+)?",
    re.IGNORECASE,
)
_RULED_OUT = re.compile(
    r"(?:^|(?<=,)\s*|\s*\b(?=but |excluding ))(?:but )?"
    r"(?:exclude|excluding|leave out|ignore|omit|do not include|don't include|not(?! only))\b:?"
    r"|\b(?:is|are) (?:excluded|left out|out of scope)\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Criterion:
    wanted: str
    unwanted: tuple[str, ...]


def parse_criterion(include: str, exclude: str | None = None) -> Criterion:
    """Moves sentences such as "Exclude surveys." out of the text that papers are matched to.

    Neither word counts nor embeddings see negation, so left in place those sentences would attract
    the very papers they rule out.
    """
    wanted, unwanted = [], []
    for sentence in _SENTENCE_END.split(include.strip()):
        marker = _RULED_OUT.search(sentence)
        if marker is None:
            wanted.append(sentence)
        elif marker.end() == len(sentence):
            unwanted.append(sentence[: marker.start()])
        else:
            wanted.append(sentence[: marker.start()])
            unwanted.append(sentence[marker.end() :])
    unwanted.append(exclude or "")
    return Criterion(" ".join(_tidy(wanted)) or include, _tidy(unwanted))


def _tidy(sentences: list[str]) -> tuple[str, ...]:
    stripped = (_OPENING.sub("", sentence.strip(" ,\n\t")) for sentence in sentences)
    return tuple(sentence for sentence in stripped if any(map(str.isalnum, sentence)))

"""Grouping the phrases that name one thing, and choosing the one to show."""

from collections.abc import Sequence
from dataclasses import dataclass

# The share of the smaller phrase's papers that the larger must hold, and the other way round.
_HOLDS, _FILLS = 0.6, 0.25
_SPELLS_OUT = 0.6
_NEARLY_ALWAYS = 0.8


@dataclass(frozen=True)
class Candidate:
    phrase: str
    score: float
    papers: frozenset[int]


@dataclass(frozen=True)
class Term:
    phrase: str
    variants: list[str]


def group_variants(candidates: Sequence[Candidate]) -> list[Term]:
    """In the order of each group's first candidate."""
    groups: list[list[Candidate]] = []
    names: list[Candidate] = []
    for candidate in candidates:
        for at, group in enumerate(groups):
            if _repeats(candidate, group[0]) or _repeats(candidate, names[at]):
                group.append(candidate)
                names[at] = _name(group)
                break
        else:
            groups.append([candidate])
            names.append(candidate)
    return [
        Term(name.phrase, [one.phrase for one in group if one is not name])
        for name, group in zip(names, groups, strict=True)
    ]


def _repeats(later: Candidate, earlier: Candidate) -> bool:
    both = len(later.papers & earlier.papers)
    smaller, larger = sorted([len(later.papers), len(earlier.papers)])
    if both < _HOLDS * smaller:
        return False
    narrows = len(later.papers) == smaller and f" {earlier.phrase} " in f" {later.phrase} "
    return narrows or both >= _FILLS * larger


def _name(group: Sequence[Candidate]) -> Candidate:
    """A phrase rather than a word or an abbreviation, and one that has its beginning."""
    name = group[0]
    if " " not in name.phrase:
        phrases = [one for one in group if " " in one.phrase and _covers(one, name, _SPELLS_OUT)]
        name = max(phrases, key=lambda one: len(one.papers), default=name)
    whole = [
        one
        for one in group
        if one.phrase.endswith(f" {name.phrase}") and _covers(one, name, _NEARLY_ALWAYS)
    ]
    return max(whole, key=lambda one: len(one.phrase), default=name)


def _covers(one: Candidate, other: Candidate, share: float) -> bool:
    return len(one.papers & other.papers) >= share * len(other.papers)

"""Author strings, split into names with the forenames first."""

import re

_INNER_BRACKETS = re.compile(r"\([^()]*\)")
_ET_AL = re.compile(r"\b(?:et\.? al\b\.?|and others\b)")
_AND = re.compile(r"(?:^|(?<=[\s,]))(?:and|&)\s")
_SEPARATOR = re.compile(r"[,;:](?: ?and )?| and | & ")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
_ON_BEHALF = re.compile(r"(?:^|\s)(?:for|on behalf of) the\s")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[\s-]*)+[A-Z]?|[A-Z]{1,2}")


def split_authors(text: str) -> list[str]:
    """The names in one of arXiv's author strings, without affiliations and nicknames."""
    text = _without_asides(text)
    if " the " in text:
        text = _ON_BEHALF.sub(",", text)
    return _with_suffixes_attached(_SEPARATOR.split(text))


def split_exported_authors(text: str) -> list[str]:
    """The names in a cell, where a comma may part two people or a surname from its forenames."""
    if ";" in text or "|" in text:
        names = (forenames_first(name) for name in re.split(r"[;|]", _without_asides(text)))
        return [name for name in names if name]
    return [name for run in _AND.split(_without_asides(text)) for name in _split_at_commas(run)]


def forenames_first(name: str) -> str:
    """Turns `King, Jr., Martin` and `King Jr., Martin` into `Martin King Jr.`."""
    parts = [part for part in map(str.strip, name.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    return " ".join([*reversed(parts), *suffixes]) if len(parts) <= 2 else ", ".join(parts)


def _split_at_commas(text: str) -> list[str]:
    parts = _with_suffixes_attached(text.split(","))
    if len(parts) == 2 and any(" " not in part for part in parts):
        return [forenames_first(text)]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] = f"{part} {names[-1]}"
        else:
            names.append(part)
    return names


def _without_asides(text: str) -> str:
    while "(" in text:
        text, removed = _INNER_BRACKETS.subn(" ", text)
        if not removed:
            text = text.partition("(")[0]
    if " al" in text or "others" in text:
        text = _ET_AL.sub("", text)
    return " ".join(text.split())


def _with_suffixes_attached(parts: list[str]) -> list[str]:
    names: list[str] = []
    for part in parts:
        name = part.strip()
        if names and len(name) <= 3 and _SUFFIX.fullmatch(name):
            names[-1] += f" {name}"
        elif name.strip("."):
            names.append(name)
    return names

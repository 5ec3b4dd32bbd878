"""People's names, surname first."""

_SUFFIXES = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV"})


def name_parts(name: str) -> tuple[str, str, str]:
    """Surname, forenames and suffix. As in BibTeX, a word in lower case begins the surname."""
    words = name.split(" ")
    if len(words) == 2:
        return words[1], words[0], ""
    suffix = words.pop() if len(words) > 2 and words[-1] in _SUFFIXES else ""
    start = next((at for at in range(1, len(words)) if words[at].islower()), len(words) - 1)
    return " ".join(words[start:]), " ".join(words[:start]), suffix

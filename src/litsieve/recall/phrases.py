"""The keyword rules: which runs of folded words a phrase stands for."""

import re
from dataclasses import dataclass

from litsieve.corpus.folding import fold

_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")


@dataclass(frozen=True)
class Phrase:
    leading: tuple[str, ...]
    last: str
    any_ending: bool

    def last_forms(self) -> list[str]:
        """The last word in singular and plural."""
        word = self.last
        if len(word) < 2 or word[-1] in "+#":
            return [word]
        forms = [word, f"{word}s"]
        if word.endswith(_TAKES_ES):
            forms.append(f"{word}es")
        if word.endswith("y"):
            forms.append(f"{word[:-1]}ies")
        if word.endswith("s") and not word.endswith("ss"):
            forms.append(word[:-1])
        if word.endswith("es") and word[:-2].endswith(_TAKES_ES):
            forms.append(word[:-2])
        if word.endswith("ies"):
            forms.append(f"{word[:-3]}y")
        return [form for form in forms if len(form) > 1]


def parse_phrase(text: str) -> Phrase:
    """Raises ValueError, with a message for the user."""
    *leading, last = fold(text).split() or [""]
    if not last:
        raise ValueError(
            f"The phrase '{text}' has no words. Write some, or use literal to search for signs"
            if text.strip()
            else "A phrase is empty. Write some words, or remove it"
        )
    # A star inside a phrase is meant as a wildcard, unless it ends a name: RRT* planner.
    if re.search(r"(?:^|\s)\*\w|[a-z]{2}\*.*\w", text):
        raise ValueError(
            f"In '{text}', * can only end the phrase. Write out each form as its own phrase"
        )
    return Phrase(tuple(leading), last, text.rstrip().endswith("*"))

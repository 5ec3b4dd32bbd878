"""Text as LaTeX that compiles without any package. Markup stays only where it is surely sound."""

import re
import unicodedata
from functools import cache

from litsieve.corpus.tex import decode_accents
from litsieve.reporting.export.formulas import SYMBOLS, sound_formula

PREAMBLE = (
    r"\providecommand{\mathbb}{\mathbf}\providecommand{\text}[1]{{\mbox{#1}}} "
    # pdfLaTeX stops at a character that its fonts lack. These two make it warn and print a mark.
    r"\expandafter\def\csname UTFviii\string @undefined\string @err\endcsname#1"
    r"{\PackageWarning{litsieve}{A character is not in the font}?} "
    r"\def\TextSymbolUnavailable#1{\PackageWarning{litsieve}{\string#1 needs another encoding}}"
)

_SIGNS = {
    **{sign: f"\\{sign}" for sign in "%&#_$"},
    # Not \{, since BibTeX counts that as a brace too.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_ORDINARY = bytes(byte for byte in range(32, 127) if chr(byte) not in _SIGNS)
_STRUCTURAL = re.compile(r"[\\{}]")
_MARKUP = re.compile(
    r"""\\(?P<escaped>[%&\#_$])
      | \$(?P<formula>(?:[^$\\]|\\.){1,300}+)\$
      | \\(?P<style>emph|text(?:bf|it|tt|sc|sf|rm|superscript|subscript)|underline)
        \{(?P<styled>[^{}]*)\}""",
    re.VERBOSE,
)


def to_latex(text: str, keep_markup: bool = True) -> str:
    if keep_markup and ("\\" in text or "$" in text):
        return _with_markup(decode_accents(text))
    return _as_text(text)


def _with_markup(text: str) -> str:
    parts, done = [], 0
    for markup in _MARKUP.finditer(text):
        if markup["style"]:
            latex = f"\\{markup['style']}{{{to_latex(markup['styled'])}}}"
        elif markup["formula"]:
            latex = sound_formula(markup["formula"]) or _as_text(markup[0])
        else:
            latex = markup[0]
        parts += [_as_text(text[done : markup.start()]), latex]
        done = markup.end()
    return "".join([*parts, _as_text(text[done:])])


def _as_text(text: str) -> str:
    # Few characters need a change, and this finds them several times faster than a pattern.
    special = text.encode().translate(None, _ORDINARY).decode()
    if not special:
        return text
    # First these, then the rest of ASCII, since each later spelling may hold earlier signs.
    if _STRUCTURAL.search(special):
        text = _STRUCTURAL.sub(lambda sign: _SIGNS[sign[0]], text)
    for character in sorted(set(special) - set("\\{}")):
        text = text.replace(character, _SIGNS.get(character) or _character(character))
    return text


def _character(character: str) -> str:
    if unicodedata.category(character) == "Cc":
        return " "
    return _spellings().get(character, character)


@cache
def _spellings() -> dict[str, str]:
    """Those of pylatexenc's that need no package. Any other character stays as UTF-8."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    spellings = {}
    for code, latex in get_builtin_uni2latex_dict().items():
        character = chr(code)
        if (symbol := re.fullmatch(r"\\ensuremath\{\\(\w+)\}", latex)) and symbol[1] in SYMBOLS:
            spellings[character] = latex
        elif latex.startswith("\\") and "@" not in latex and decode_accents(latex) == character:
            spellings[character] = f"{{{latex}}}"
    return spellings

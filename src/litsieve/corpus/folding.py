"""Text reduced to its words, so that case, accents, punctuation and TeX markup do not count."""

import re
import unicodedata

from litsieve.corpus.tex import decode_accents

# Commands that change only how text looks. Any other command is read as its name (\log, \LaTeX).
_STYLE = re.compile(
    r"\\(?:text(?:bf|it|sc|tt|sf|sl|rm|up|md|normal|superscript|subscript)?|emph|underline|uline"
    r"|math(?:bf|it|rm|sf|tt|bb|cal|frak|scr|normal)|operatorname|ensuremath|boldsymbol|mbox"
    r"|(?:wide)?(?:hat|tilde)|overline|bar|vec|url|href|left|right|xspace|footnotesize|small"
    r"|em|bf|bm|it|rm|sc|sf|sl|tt|cal|bfseries|itshape|(?:text)?color\{\w*\})(?![A-Za-z])\s*"
)
_COMMAND = re.compile(r"\\(?:var(?=epsilon|phi|theta))?([A-Za-z]+)")
_MATH = re.compile(r"\$[^$]*\$")
# Braces and dollars vanish without parting a word: \textbf{C}hain, R$^2$.
_JOINERS = re.compile(r"[{}$]|\\-")
_SIGNED_NAME = re.compile(r"((?<![^\W_])[a-z](?:\+\+|\\?#))")
_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u9fff"
# Chinese and Japanese put no spaces between words, so each character counts as one.
_WORD = re.compile(rf"[{_HAN_AND_KANA}]|[^\W_{_HAN_AND_KANA}]+")
_NO_LETTER = re.compile(r"[^\w+#]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_ASCII_WORDS = bytes(byte if bytes([byte]).isalnum() else 32 for byte in range(256))

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
)
_PLAIN_LETTERS: dict[int, str | None] = {
    **dict.fromkeys([*range(0x300, 0x370), 0xAD]),
    # Spelled out, so that α, \alpha and alpha are one word.
    **{ord("α") + offset: f" {name} " for offset, name in enumerate(_GREEK.split())},
    **{ord(letter): plain for letter, plain in zip("øłđðıħ", "olddih", strict=True)},
    ord("æ"): "ae",
    ord("œ"): "oe",
    ord("þ"): "th",
}


def fold(text: str) -> str:
    """The lower-case words of a text, joined by single spaces."""
    return " ".join(spaced_words(text).split())


def spaced_words(text: str) -> str:
    """The same words with any number of spaces around them, which is three times as fast."""
    if "\\" in text or "$" in text or "{" in text:
        text = _without_tex(text)
    if not text.isascii():
        text = _NOT_ASCII.sub(_plain_letters, text.replace("™", " "))
    text = text.lower()
    if "+" not in text and "#" not in text:
        return _words(text)
    # Every second part is a name such as C++.
    parts = enumerate(_SIGNED_NAME.split(text))
    return " ".join(part.replace("\\", "") if at % 2 else _words(part) for at, part in parts)


def _without_tex(text: str) -> str:
    text = _MATH.sub(lambda math: math[0].replace("^", "").replace("_", ""), decode_accents(text))
    text = _COMMAND.sub(r" \1 ", _STYLE.sub("", text))
    return _JOINERS.sub("", text.replace("}{", " "))


def _plain_letters(run: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", run[0]).casefold().translate(_PLAIN_LETTERS)
    # Dashes and quotes go here, so that most texts are left as ASCII, for the quick way below.
    return _NO_LETTER.sub(" ", letters)


def _words(text: str) -> str:
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode()
    return " ".join(_WORD.findall(text))

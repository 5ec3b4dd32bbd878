"""TeX's spellings of accented and special letters."""

import re
import unicodedata

_MARKS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "d": "\u0323",
    "c": "\u0327",
    "k": "\u0328",
    "b": "\u0331",
}
_LETTERS = dict(
    zip(
        "aa AA ae AE oe OE ss dh DH dj DJ ng NG th TH o O l L i j".split(),  # noqa: SIM905
        "åÅæÆœŒßðÐđĐŋŊþÞøØłŁıȷ",
        strict=True,
    )
)
MATHEMATICS = r"\$\$.+?\$\$|\$(?:[^$\\]|\\.)+\$|\\\(.+?\\\)|\\\[.+?\\\]"
"""The pattern of a formula with its delimiters."""
# TeX drops the space after a command, as in `Bj\o rn`, but people also type `Pawe\l Nowak`.
_COMMAND_END = r"(?![A-Za-z])(?:\{\}|[ ](?=[a-z])(?!and\b)|\\(?=[ ]))?"
# Text that has been through one escaping too many doubles the backslash.
_TOKEN = re.compile(
    rf"""(?=[$\\{{]) (?: {MATHEMATICS}
       | (?P<group>\{{)?
         (?: (?: \\{{1,3}}(?=[`'^~"]) | \\\\(?=[urHvdckb]\{{) | \\ )
             (?P<mark> [`'^~=."] | [urHvdckb](?![A-Za-z]) ) (?:(?<=[A-Za-z])[ ]|[ ](?=\{{))?
             (?P<argument>\{{)?
             (?: \\{{1,2}}(?P<dotless>[ij]){_COMMAND_END} | (?P<base>[^\W\d_]) )
             (?(argument)[ ]?\}})
           | (?(group)\\{{1,2}}|\\)(?P<letter>{"|".join(_LETTERS)}){_COMMAND_END}
         )
         (?(group)[ ]?\}})
       | \\[A-Za-z]+ | \\. )""",
    re.VERBOSE | re.DOTALL,
)
# Far quicker than `_TOKEN` at passing over an abstract whose only commands are mathematical.
_HINT = re.compile(rf"""\\(?:[`'^~=."]|(?:[urHvdckb]|{"|".join(_LETTERS)})(?![A-Za-z]))""")


def decode_accents(text: str) -> str:
    r"""Turns `Bal\'azs` into `Balázs`. Mathematics and all other markup stay as typed."""
    return _TOKEN.sub(_decode, text) if "\\" in text and _HINT.search(text) else text


def _decode(token: re.Match[str]) -> str:
    if token["letter"]:
        letter = _LETTERS[token["letter"]]
    elif token["mark"]:
        base = token["dotless"] or token["base"]
        letter = unicodedata.normalize("NFC", base + _MARKS[token["mark"]])
    else:
        return token[0]
    # The braces of `\emph{\'e}` belong to the command before them.
    if token["group"] and _follows_command(token):
        return f"{{{letter}}}"
    return letter


def _follows_command(token: re.Match[str]) -> bool:
    before = token.string[max(0, token.start() - 20) : token.start()]
    command = re.search(r"\\([A-Za-z]{2,})$", before)
    return command is not None and command[1] not in _LETTERS

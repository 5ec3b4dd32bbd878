"""Telling the formulas that LaTeX surely compiles from those that it may not."""

import re
from functools import lru_cache

_ORDINARY = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma "
    "Upsilon Phi Psi Omega ell infty partial nabla prime circ ast star dagger times pm top bot"
)
_OPERATORS = (
    "cdot cdots ldots dots div mp le leq ge geq ne neq ll gg sim simeq approx equiv propto in "
    "notin subset subseteq supset supseteq cup cap setminus emptyset forall exists neg wedge vee "
    "oplus otimes odot to rightarrow leftarrow leftrightarrow Rightarrow Leftrightarrow uparrow "
    "downarrow mapsto mid langle rangle lbrace rbrace lfloor rfloor lceil rceil sum prod int log "
    "ln exp min max sup inf lim sin cos tan det dim deg quad"
)
_FONTS = "mathbb mathbf mathcal mathit mathrm mathsf mathtt"
_ACCENTS = "bar hat tilde vec dot widehat widetilde overline"
SYMBOLS = frozenset(f"{_ORDINARY} {_OPERATORS}".split())

# A formula is reduced to its shape, in which each token is one letter. `a` can be a script or an
# argument by itself and `o` cannot; `g` is a group; `F`, `A`, `R` and `Q` take arguments.
_SHAPES = {
    f"\\{name}": shape
    for names, shape in [
        (_ORDINARY, "a"),
        (f"{_OPERATORS} % , ; ! | # & _", "o"),
        (_FONTS, "F"),
        (_ACCENTS, "A"),
        ("sqrt", "R"),
        ("frac", "Q"),
    ]
    for name in names.split()
}
_SHAPES |= {sign: sign for sign in "{}^_'"} | {" ": "", "\\ ": "o", "[": "b"}
_SHAPES |= dict.fromkeys("+-*/=<>()]|.,:;!?", "a")
_TOKEN = re.compile(
    r"\\text(?:bf|it|tt|sc|sf|rm)?\{[A-Za-z0-9 .,()+-]*\}|\\[A-Za-z]+|\\?.", re.DOTALL
)
_SCRIPT = r"(?:[ag]|Fg)"
_SCRIPTS = rf"(?:\^{_SCRIPT}(?:_{_SCRIPT})?|_{_SCRIPT}(?:\^{_SCRIPT})?|'(?:_{_SCRIPT})?)?+"
_FLAT = re.compile(rf"{_SCRIPTS}(?:(?:[abog]|[FAR][ag]|Q[ag][ag]){_SCRIPTS})*+")
_INNERMOST = re.compile(r"\{([^{}]*)\}")
_BRACES = {r"\{": r"\lbrace ", r"\}": r"\rbrace "}


@lru_cache(maxsize=2**12)
def sound_formula(body: str) -> str | None:
    """The formula with its dollars, if it is well formed and uses only well-known commands."""
    if not body.strip() or (body[0].isdigit() and body[-1] == " "):
        # As in "$5 or $10".
        return None
    body = re.sub(r"\\.", lambda pair: _BRACES.get(pair[0], pair[0]), body)
    shape, groups = "".join(map(_shape, _TOKEN.findall(body))), 1
    while groups:
        shape, groups = _INNERMOST.subn(lambda one: "g" if _FLAT.fullmatch(one[1]) else "?", shape)
    return f"${body}$" if _FLAT.fullmatch(shape) else None


def _shape(token: str) -> str:
    if token.isascii() and token.isalnum():
        return "a"
    return "Fg" if token.startswith(r"\text") and token[-1] == "}" else _SHAPES.get(token, "?")

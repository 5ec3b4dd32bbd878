"""arXiv's subject categories, their aliases, and the OAI sets that hold them."""

from collections.abc import Iterable

from litsieve.errors import InputError, suggest

_SUBJECTS = {
    "astro-ph": "CO EP GA HE IM SR",
    "cond-mat": "dis-nn mes-hall mtrl-sci other quant-gas soft stat-mech str-el supr-con",
    "cs": "AI AR CC CE CG CL CR CV CY DB DC DL DM DS ET FL GL GR GT HC IR IT LG LO MA MM MS NA NE"
    " NI OH OS PF PL RO SC SD SE SI SY",
    "econ": "EM GN TH",
    "eess": "AS IV SP SY",
    "gr-qc": "",
    "hep-ex": "",
    "hep-lat": "",
    "hep-ph": "",
    "hep-th": "",
    "math": "AC AG AP AT CA CO CT CV DG DS FA GM GN GR GT HO IT KT LO MG MP NA NT OA OC PR QA RA"
    " RT SG SP ST",
    "math-ph": "",
    "nlin": "AO CD CG PS SI",
    "nucl-ex": "",
    "nucl-th": "",
    "physics": "acc-ph ao-ph app-ph atm-clus atom-ph bio-ph chem-ph class-ph comp-ph data-an ed-ph"
    " flu-dyn gen-ph geo-ph hist-ph ins-det med-ph optics plasm-ph pop-ph soc-ph space-ph",
    "q-bio": "BM CB GN MN NC OT PE QM SC TO",
    "q-fin": "CP EC GN MF PM PR RM ST TR",
    "quant-ph": "",
    "stat": "AP CO ME ML OT TH",
}
# In OAI each of these archives is a group of its own; the others are in the group `physics`.
_GROUPS = frozenset({"cs", "econ", "eess", "math", "q-bio", "q-fin", "stat"})
# Their early papers carry the archive's bare name as a category.
_ONCE_UNDIVIDED = frozenset({"astro-ph", "cond-mat", "q-bio"})
_CLOSED_ARCHIVES = {
    "acc-phys": "physics.acc-ph",
    "adap-org": "nlin.AO",
    "alg-geom": "math.AG",
    "ao-sci": "physics.ao-ph",
    "atom-ph": "physics.atom-ph",
    "bayes-an": "physics.data-an",
    "chao-dyn": "nlin.CD",
    "chem-ph": "physics.chem-ph",
    "cmp-lg": "cs.CL",
    "comp-gas": "nlin.CG",
    "dg-ga": "math.DG",
    "funct-an": "math.FA",
    "mtrl-th": "cond-mat.mtrl-sci",
    "patt-sol": "nlin.PS",
    "plasm-ph": "physics.plasm-ph",
    "q-alg": "math.QA",
    "solv-int": "nlin.SI",
    "supr-con": "cond-mat.supr-con",
}
_ALIASES = _CLOSED_ARCHIVES | {
    "cs.NA": "math.NA",
    "cs.SY": "eess.SY",
    "math.IT": "cs.IT",
    "math.MP": "math-ph",
    "q-fin.EC": "econ.GN",
    "stat.TH": "math.ST",
}
_MEMBERS = {
    archive: [f"{archive}.{subject}" for subject in subjects.split()] or [archive]
    for archive, subjects in _SUBJECTS.items()
}
_LISTED = [name for members in _MEMBERS.values() for name in members]
_SPELLINGS = {name.lower(): name for name in (*_MEMBERS, *_LISTED, *_ALIASES)}

CATEGORIES: tuple[str, ...] = tuple(name for name in _LISTED if name not in _ALIASES)
"""Every current category, under its canonical name."""
ARCHIVES: frozenset[str] = frozenset({*_MEMBERS, *_CLOSED_ARCHIVES})
"""Every archive, closed ones too: what can stand before the slash of an old-style id."""


def canonical_category(name: str) -> str:
    """The name that the corpus stores. A name that arXiv does not have passes through."""
    name = name.strip()
    name = _SPELLINGS.get(name.lower(), name)
    return _ALIASES.get(name, name)


def canonical_categories(names: Iterable[str]) -> list[str]:
    """In their order, so that the primary category stays first, and without repeats."""
    return [name for name in dict.fromkeys(map(canonical_category, names)) if name]


def is_category(name: str) -> bool:
    """Whether arXiv has a category, alias or archive of this name."""
    return name.strip().lower() in _SPELLINGS


def expand_category(name: str) -> list[str]:
    """The canonical categories that a filter on this category or archive accepts."""
    name = _spelling(name)
    members = _MEMBERS.get(name, [name])
    return canonical_categories([*members, name] if name in _ONCE_UNDIVIDED else members)


def oai_set(name: str) -> str:
    """The OAI setSpec for a group, archive, category or setSpec.

    `physics` is both a group and an archive. Alone it means the group, as it does in OAI.
    """
    specs = {spec.lower(): spec for spec in map(_set_spec, (*_MEMBERS, *_LISTED))}
    specs |= {group: group for group in (*_GROUPS, "physics")}
    if spec := specs.get(name.strip().lower()):
        return spec
    if ":" in name:
        raise InputError(f"arXiv has no set '{name}'. {suggest(name, specs.values())}")
    name = _spelling(name)
    return _set_spec(_CLOSED_ARCHIVES.get(name, name))


def _set_spec(name: str) -> str:
    archive = name.partition(".")[0]
    return f"{archive if archive in _GROUPS else 'physics'}:{name.replace('.', ':')}"


def _spelling(name: str) -> str:
    if known := _SPELLINGS.get(name.strip().lower()):
        return known
    raise InputError(f"arXiv has no category '{name}'. {suggest(name, _SPELLINGS.values())}")

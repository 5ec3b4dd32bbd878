import pytest

from litsieve.corpus.categories import CATEGORIES, canonical_category, expand_category, oai_set
from litsieve.errors import InputError


@pytest.mark.parametrize(
    ("name", "canonical"),
    [("cs.NA", "math.NA"), ("CS.cl", "cs.CL"), ("cmp-lg", "cs.CL"), ("Oncology", "Oncology")],
)
def test_canonical_category(name, canonical):
    assert canonical_category(name) == canonical


def test_every_category_is_canonical_and_has_a_set_of_its_own():
    assert all(expand_category(name) == [name] for name in CATEGORIES)
    assert len({oai_set(name) for name in CATEGORIES}) == len(CATEGORIES)


def test_an_archive_includes_the_targets_of_its_aliases():
    members = expand_category("cs")
    assert len(members) == 40
    assert {"cs.CL", "math.NA", "eess.SY"} <= set(members)
    assert expand_category("cs.sy") == ["eess.SY"]
    assert "astro-ph" in expand_category("astro-ph")


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("cs", "cs"),
        ("cs.cl", "cs:cs:CL"),
        ("cs:cs:CL", "cs:cs:CL"),
        ("hep-th", "physics:hep-th"),
        ("stat.ML", "stat:stat:ML"),
        ("cond-mat.soft", "physics:cond-mat:soft"),
        ("cmp-lg", "cs:cs:CL"),
    ],
)
def test_oai_set(name, spec):
    assert oai_set(name) == spec


@pytest.mark.parametrize("look_up", [expand_category, oai_set])
def test_an_unknown_name_gets_a_suggestion(look_up):
    with pytest.raises(InputError, match=r"Did you mean 'stat\.ML'"):
        look_up("stats.ML")

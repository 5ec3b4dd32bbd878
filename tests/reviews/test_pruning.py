import pytest

import litsieve
from support import ids, paper, random_vectors, run_json

REVIEW = """
name: kept
sets:
  words: {keyword: [paper]}
  near: {semantic: sieves, k: 3}
  both: {intersect: [near, words]}
"""


def test_pruning_forgets_only_what_is_old_and_in_no_review(library, load, review_file):
    load([paper(n) for n in range(8)], random_vectors(8))
    library.reviews.run(review_file(REVIEW))
    before, loose = ids(library.set("kept/both")), library.keyword("invented")
    probe = library.probe_semantic("other words", k=2)
    assert library.prune().sets == 0
    counted = run_json("prune", "--older-than", 0, "--dry-run")
    assert (counted["sets"], counted["rankings"], len(ids(loose))) == (2, 2, 8)
    assert vars(library.prune(0)) == counted
    assert ids(library.set("kept/both")) == before
    for use in (lambda: list(loose), loose.sample, lambda: loose | loose):
        with pytest.raises(litsieve.InputError, match=r"pruned|no set:"):
            use()
    assert library.probe_semantic("other words", k=2) == probe


def test_a_young_set_keeps_what_it_was_made_from(library, load):
    load([paper(n) for n in range(4)])
    old, unused = library.keyword("invented"), library.keyword("paper")
    with library.database.connection() as connection:
        connection.execute("UPDATE sets SET created_at = now() - interval '31 days'")
    old.filter(since="2020")
    assert library.prune().sets == 1
    assert len(ids(old)) == 4
    with pytest.raises(litsieve.InputError):
        list(unused)

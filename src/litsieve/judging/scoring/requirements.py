"""How fully a paper's own words meet what a criterion requires."""

import re

import numpy as np

from litsieve.corpus.folding import fold
from litsieve.judging.scoring.collection import Collection, Rows, Scores
from litsieve.judging.scoring.terms import count_terms

BOND = 0.5
"""Two words are one name if the rarer one comes with the other in this share of its papers."""
LONGEST_ITEM = 2
ENOUGH_USES = 3
"""Once in the title and once in the abstract, or three times in the abstract."""

_CLAUSE_END = re.compile(r"[.;:!?()]")
_CONJUNCTION = re.compile(r",?\s+(?:and/or|or|and)\s+", re.IGNORECASE)


def match_requirements(papers: Collection, text: str, best: Rows, reference: Rows) -> Scores:
    """The share of the text's requirements that each paper meets, from 0 to 1.

    A requirement counts as far as it sets the `best` matches apart from the `reference` papers, so
    "proposes or applies" counts for next to nothing.
    """
    met, total = np.zeros(len(papers)), 0.0
    for alternatives in find_requirements(text, papers.take(np.union1d(best, reference))):
        uses = np.asarray(papers.counts[:, alternatives].sum(axis=1), dtype=np.float64).ravel()
        share = np.count_nonzero(uses[best]) / len(best)
        usual = (np.count_nonzero(uses[reference]) + 1) / (len(reference) + 2)
        weight = share * np.log(max(share / usual, 1))
        met += weight * np.sqrt((uses / ENOUGH_USES).clip(max=1))
        total += weight
    return met / max(total, 1)


def find_requirements(text: str, papers: Collection) -> list[list[int]]:
    """The term columns of each requirement, any one of which meets it.

    Each word is a requirement, except that a list makes just one: "Segments images, video or point
    clouds" asks for segmenting, and for any of the three.
    """
    requirements: list[set[int]] = []
    for clause in _CLAUSE_END.split(text):
        parts = _CONJUNCTION.split(clause)
        # Read backwards, since only a later "or" shows that a comma belongs to a list.
        following: set[int] | None = None
        for part in reversed(parts):
            listing = following is not None
            for item in reversed(part.split(",")):
                names = _names(item, papers)
                if not names:
                    continue
                whole = len(names) <= LONGEST_ITEM
                if listing and following is not None:
                    following |= names.pop()
                    listing = whole
                requirements += names
                following = names[0] if names else following
    return [list(terms) for terms in sorted({tuple(sorted(terms)) for terms in requirements})]


def _names(text: str, papers: Collection) -> list[set[int]]:
    """The words of a text in order. A name such as "point cloud" goes by its rarer word."""
    columns: list[int] = []
    previous = ""
    for word in fold(text).split():
        # A pair's column follows those of its two words.
        terms = np.sort(count_terms([f"{previous} {word}"]).indices)
        holders = papers.counts[:, terms].getnnz(axis=0)
        if len(terms) == 3 and holders[2] > BOND * holders[:2].min():
            if columns[-1] in terms:
                columns[-1] = int(terms[holders[:2].argmin()])
        else:
            columns += count_terms([word]).indices.tolist()
        previous = word
    return [{column} for column in columns]

"""The phrases that would find a set's papers: frequent in it, and rare in the corpus."""

from dataclasses import dataclass

import numpy as np

from litsieve.corpus.membership import member_keys
from litsieve.corpus.scope import Scope
from litsieve.recall.keyword import match_phrases
from litsieve.reporting.phrases.terms import Floats, contrasting_terms, sample
from litsieve.store.database import Database

_LEAST_LIFT = 5
# A phrase misses a set if its share there is at most this part of its share in the papers.
_MISSES = 0.5


@dataclass(frozen=True)
class DistinctivePhrase:
    """The counts are what `keyword` gives."""

    phrase: str
    variants: list[str]
    papers: int
    in_corpus: int
    in_other: int
    """Of the set given as `missing`."""


def distinctive_phrases(
    database: Database, papers: Scope, missing: Scope | None = None, limit: int = 10
) -> list[DistinctivePhrase]:
    """Best first. With `missing`, only phrases that are much rarer in that set as well."""
    if not (these := sample(database, papers)):
        return []
    corpus, keys = Scope(sequence=papers.sequence), member_keys(database, papers)
    own = set(keys.tolist())
    rest = [paper for paper in sample(database, corpus) if paper.key not in own]
    if not rest:
        return []
    other_keys = member_keys(database, missing) if missing else keys[:0]
    size = corpus.count(database)
    found: list[DistinctivePhrase] = []
    for term in contrasting_terms(these, [np.ones(len(rest))], rest, _score):
        matches = match_phrases(database, [term.phrase], papers.sequence)
        count, in_other = (int(np.isin(some, matches).sum()) for some in (keys, other_keys))
        share = count / len(keys)
        is_rare = (len(matches) - count) * _LEAST_LIFT <= share * (size - len(keys))
        if count and is_rare and in_other <= _MISSES * share * len(other_keys):
            found.append(
                DistinctivePhrase(term.phrase, term.variants[:5], count, len(matches), in_other)
            )
        if len(found) >= limit:
            break
    return found[:limit]


def _score(papers: Floats, contrast: Floats) -> Floats:
    return np.asarray(np.log(contrast) * papers**0.7)

"""Keyword recall: fragments propose, and the folded text decides."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from psycopg import sql

from litsieve.corpus.scope import Scope
from litsieve.recall.fragments import as_int4, end_hash, pair_hash, start_hash, word_hash
from litsieve.recall.phrases import Phrase, parse_phrase
from litsieve.store.database import Database
from litsieve.store.queries import query

# A stem with more endings than this is so common that the index would not help.
_MOST_ENDINGS = 300


def match_phrases(database: Database, phrases: Sequence[str], sequence: int) -> list[int]:
    """The papers that contain any of the phrases, indexing first if the index is behind."""
    if database.value("keywords.indexed") < sequence:
        from litsieve.recall.keyword_index import update_keyword_index

        update_keyword_index(database)
    found: set[int] = set()
    indexed, scanned = [], []
    with database.snapshot():
        for phrase in dict.fromkeys(map(parse_phrase, phrases)):
            # Folded words hold no sign that LIKE treats specially.
            patterns = [f"%{needle}%" for needle in phrase.needles()]
            if fragments := _necessary_fragments(database, phrase):
                parts = {"fragments": fragments, "patterns": sql.Literal(patterns)}
                indexed.append(query("keywords.by_fragments", **parts))
            else:
                scanned += patterns
        if scanned:
            found.update(
                _collect(database, [query("keywords.by_scan", patterns=sql.Literal(scanned))])
            )
        if indexed:
            database.run("keywords.prefer_index")
            found.update(_collect(database, indexed))
    return sorted(found)


def match_literally(database: Database, phrases: Sequence[str], scope: Scope) -> list[int]:
    """The papers in scope that contain any of the texts, in any letter case."""
    patterns = ["%" + re.sub(r"[\\%_]", r"\\\g<0>", phrase) + "%" for phrase in phrases]
    return list(database.value(query("keywords.literal", papers=scope.papers()), [patterns]))


def count_unindexed(database: Database, years: Sequence[int] | None = None) -> int:
    statement = query("keywords.count_pending", pending=query("keywords.pending"))
    return int(database.value(statement, {"years": years and list(years)}))


def _collect(database: Database, matches: Sequence[sql.Composed]) -> list[int]:
    every = sql.SQL(" UNION ALL ").join(matches)
    return list(database.value(query("keywords.collect", matches=every)))


def _necessary_fragments(database: Database, phrase: Phrase) -> sql.Composed | None:
    if phrase.any_ending:
        forms = database.column("keywords.words_starting", [phrase.last, _MOST_ENDINGS + 1])
    else:
        forms = phrase.last_forms()
    conditions = []
    if leading := phrase.leading:
        pairs = [pair_hash(end_hash(one), start_hash(other)) for one, other in pairwise(leading)]
        conditions.append(_has("all", [*map(word_hash, leading), *pairs]))
    if 0 < len(forms) <= _MOST_ENDINGS:
        conditions.append(_has("any", map(word_hash, forms)))
        if leading:
            end = end_hash(leading[-1])
            conditions.append(_has("any", (pair_hash(end, start_hash(form)) for form in forms)))
    return sql.SQL(" AND ").join(conditions) if conditions else None


def _has(how_many: str, hashes: Iterable[int]) -> sql.Composed:
    return query(f"keywords.has_{how_many}", hashes=sql.Literal(sorted(set(map(as_int4, hashes)))))

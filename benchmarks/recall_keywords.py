"""Keyword counts beside Parallax's method and tantivy. benchmarks/recall.py runs these."""

import random
import re
import statistics

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import tantivy
from plain_keywords import search_plainly
from timing import seconds

from litsieve.corpus.folding import fold
from litsieve.corpus.papers import load_papers
from litsieve.recall.phrases import parse_phrase
from litsieve.reviews.sets import read_members

# The share of papers that hold a phrase: ten phrases are drawn below each bound.
BANDS = {"rarest": 2e-5, "rare": 2e-4, "middling": 2e-3, "common": 2e-2, "commonest": 1}


def draw_phrases(library, abstracts, seed):
    """Runs of two to four words from random abstracts, from rare to very common."""
    chance, size = random.Random(seed), len(library.corpus)
    bands = {band: set() for band in BANDS}
    while any(len(phrases) < 10 for phrases in bands.values()):
        words, length = chance.choice(abstracts).lower().split(), chance.randint(2, 4)
        start = chance.randrange(len(words))
        phrase = " ".join(words[start : start + length])
        if phrase.count(" ") == length - 1 and fold(phrase) == phrase:
            share = library.count_keyword(phrase) / size
            phrases = bands[next(band for band, bound in BANDS.items() if share <= bound)]
            if len(phrases) < 10:
                phrases.add(phrase)
    return {band: sorted(phrases) for band, phrases in bands.items()}


def keywords(library, plain, corpus, bands):
    phrases = [phrase for band in bands.values() for phrase in band]
    index = _tantivy_index(corpus)
    searcher = index.searcher()

    def search_tantivy(phrase):
        return searcher.search(index.parse_query(f'"{phrase}"', ["text"]), 1, count=True).count

    figures = {}
    for name, search, repeats in (
        ("count", library.count_keyword, 3),
        # A second time, these two would only find what they stored.
        ("set", library.keyword, 1),
        ("probe", lambda phrase: library.probe_keyword(phrase.upper()), 1),
        ("Parallax", lambda phrase: search_plainly(plain, phrase), 3),
        ("tantivy", search_tantivy, 3),
    ):
        search("warm up")
        ms = {one: min(seconds(search, one) for _ in range(repeats)) * 1000 for one in phrases}
        figures[name] = {"median": statistics.median(ms.values()), "worst": max(ms.values())}
        figures[name] |= {band: statistics.median(map(ms.get, of)) for band, of in bands.items()}
    _check_against_a_scan(library, corpus, phrases)
    return figures


def _tantivy_index(corpus):
    folder = corpus.with_suffix(".tantivy")
    folder.mkdir(exist_ok=True)
    index = tantivy.Index(tantivy.SchemaBuilder().add_text_field("text").build(), str(folder))
    if not index.searcher().num_docs:
        writer = index.writer(heap_size=10**9)
        for batch in pq.ParquetFile(corpus).iter_batches(columns=["title", "abstract"]):
            for texts in zip(*batch.to_pydict().values(), strict=True):
                writer.add_document(tantivy.Document(text=list(texts)))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
    return index


def _check_against_a_scan(library, corpus, phrases):
    path = corpus.with_suffix(".folded")
    if not path.exists():
        papers = pq.read_table(corpus, columns=["id", "title", "abstract"])
        pairs = zip(papers["title"], papers["abstract"], strict=True)
        texts = (f" {fold(title.as_py())} | {fold(rest.as_py())} " for title, rest in pairs)
        pq.write_table(
            pa.table({"id": papers["id"], "text": pa.array(texts, "large_string")}), path
        )
    folded, sequence = pq.read_table(path), library.corpus.stored.sequence
    papers = load_papers(library.database, range(1, len(folded) + 1), sequence)
    for text in phrases:
        phrase = parse_phrase(text)
        forms = "|".join(map(re.escape, phrase.last_forms()))
        pattern = f" {re.escape(' '.join(phrase.leading))} ({forms}) "
        scanned = folded["id"].filter(pc.match_substring_regex(folded["text"], pattern))
        keys = read_members(library.database, library.keyword(text).stored)[0]
        assert {papers[key - 1].id for key in keys} == set(scanned.to_pylist()), text

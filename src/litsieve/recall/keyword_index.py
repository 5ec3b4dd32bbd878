"""Keeping the fragment index up to date with the corpus."""

import struct
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from litsieve.corpus.folding import fold
from litsieve.corpus.papers import Paper, corpus_state, load_papers
from litsieve.progress import progress
from litsieve.recall.fragments import end_hash, pair_hash, start_hash, word_hash
from litsieve.recall.keyword import count_unindexed
from litsieve.store.database import Database
from litsieve.store.index_builds import IndexBuild, build_indexes
from litsieve.store.queries import query

_CHUNK = 5_000
# Beyond this share of the corpus, building the GIN index again beats adding to it.
_REBUILD_ABOVE = 0.2
_BUILD_MEMORY_MB = 256
# No word of a language is longer, and a B-tree entry has a limit.
_LONGEST_WORD = 200
_INT4_ARRAY_HEADER = struct.Struct(">iiiii")
_INT4_OID = 23


def update_keyword_index(database: Database, years: Sequence[int] | None = None) -> int:
    """Returns how many papers were indexed."""
    with database.lock("keywords", "Waiting for another process to update the keyword index."):
        state = corpus_state(database)
        pending = database.column("keywords.pending", {"years": years and list(years)})
        in_bulk = len(pending) > _REBUILD_ABOVE * state.papers
        if in_bulk:
            database.run("keywords.drop_gin")
        _index(database, pending, state.sequence)
        database.run("keywords.drop_removed")
        if database.value("store.index_exists", ["keyword_fragments"]):
            database.run("keywords.flush_gin")
        else:
            gin = IndexBuild(query("keywords.build_gin"), state.papers, _BUILD_MEMORY_MB, True)
            build_indexes(database, "Building the fragment index", [gin])
            database.run("keywords.analyze")
        if years is None or not count_unindexed(database):
            database.run("keywords.mark_indexed", [state.sequence])
    return len(pending)


def _index(database: Database, keys: Sequence[int], sequence: int) -> None:
    seen: set[str] = set()

    def index_chunk(start: int) -> int:
        papers = load_papers(database, keys[start : start + _CHUNK], sequence)
        texts = [searchable_text(paper) for paper in papers]
        fragments, words = _fragments(texts)
        new = [word[:_LONGEST_WORD] for word in words if word not in seen]
        database.run("keywords.add_words", [new])
        seen.update(new)
        with database.transaction():
            database.run("keywords.drop_entries", [[paper.key for paper in papers]])
            database.copy(
                "keywords.copy",
                ("int4", "uuid", "text", "bytea"),
                ((p.key, p.text, *rest) for p, *rest in zip(papers, texts, fragments, strict=True)),
            )
        return len(papers)

    # Two threads, so that Python folds one chunk while PostgreSQL stores another.
    with progress("Folding text", len(keys)) as bar, ThreadPoolExecutor(2) as pool:
        for done in pool.map(index_chunk, range(0, len(keys), _CHUNK)):
            bar.update(done)


def searchable_text(paper: Paper) -> str:
    """Every word has a space on both sides. No phrase can match across the bar."""
    return f" {fold(paper.title)} | {fold(paper.abstract)} "


def _fragments(texts: Sequence[str]) -> tuple[list[bytes], list[str]]:
    """Each text's distinct fragments as a binary integer[], and all distinct words."""
    split = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
    encoded = split.flatten().dictionary_encode()
    words = encoded.dictionary.to_pylist()
    tokens = encoded.indices.to_numpy()
    owners = pc.list_parent_indices(split).to_numpy().astype(np.uint64) << np.uint64(32)
    whole, ends, starts = (
        np.fromiter(map(hashed, words), np.uint64, len(words))[tokens]
        for hashed in (word_hash, end_hash, start_hash)
    )
    entries = np.concatenate([owners | whole, owners[1:] | pair_hash(ends[:-1], starts[1:])])
    entries.sort()
    entries = entries[np.concatenate([[True], entries[1:] != entries[:-1]])]
    bounds = np.searchsorted(entries, np.arange(len(texts) + 1, dtype=np.uint64) << np.uint64(32))
    # On the wire each element follows its length, 4.
    wire = (entries & np.uint64(0xFFFFFFFF) | np.uint64(4 << 32)).astype(">u8")
    arrays = [
        _INT4_ARRAY_HEADER.pack(1, 0, _INT4_OID, end - start, 1) + wire[start:end].tobytes()
        for start, end in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True)
    ]
    return arrays, words

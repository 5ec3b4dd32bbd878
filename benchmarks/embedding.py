"""Embedding on the CPU, beside sentence-transformers with its defaults.

python benchmarks/embedding.py DATA_FOLDER [PAPERS]
"""

import sys
import time
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer
from variations import real_papers

from litsieve.embedding.models import MINILM
from litsieve.embedding.providers import load_embedder

ROUNDS = 4


def main(data, count):
    papers = real_papers(data)
    papers = papers.take(np.random.default_rng(11).choice(len(papers), count, replace=False))
    texts = [f"{row['title']}\n{row['abstract']}" for row in papers.to_pylist()]
    engines = {
        "litsieve": load_embedder(MINILM).embed_papers,
        "sentence-transformers": SentenceTransformer(MINILM, device="cpu").encode,
    }
    vectors, seconds = {name: [] for name in engines}, dict.fromkeys(engines, 0.0)
    for embed in engines.values():
        embed(texts[:8])
    # In turns, so that a noisy minute slows both.
    for turn in range(ROUNDS):
        for name, embed in engines.items():
            started = time.perf_counter()
            vectors[name] += list(embed(texts[turn::ROUNDS]))
            seconds[name] += time.perf_counter() - started
    for name in engines:
        print(f"{name}: {count / seconds[name]:.1f} papers/s")
    print(f"ratio: {seconds['sentence-transformers'] / seconds['litsieve']:.2f}")
    ours, theirs = (np.array(rows, dtype=float) for rows in vectors.values())
    cosines = (ours * theirs).sum(axis=1) / np.linalg.norm(ours, axis=1)
    print(f"cosine: least {cosines.min():.4f}, mean {cosines.mean():.4f}")
    alone = [engines["litsieve"]([text])[0] for text in texts[::ROUNDS][:50]]
    print(f"the same alone as in a batch: {np.array_equal(alone, ours[:50])}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1_000)

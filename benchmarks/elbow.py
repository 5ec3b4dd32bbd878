"""How much of each reading list lies above the cut of `k: elbow`.

python benchmarks/elbow.py DATA_FOLDER WORK_FOLDER
"""

import json
import random
import statistics
import sys
from pathlib import Path

from homes import indexed_home


def main(data, work):
    topics, columns = json.loads((data / "topics.json").read_text()), {}
    with indexed_home(data, work, 140_000, 384) as library:
        for topic in topics:
            within = library.corpus.filter(until=topic["until"])
            listed = library.papers(topic["listed"]) & within
            examples = random.Random(0).sample([row["id"] for row in listed], 5)
            others = listed - library.papers(examples)
            cuts = {
                "scope": (library.semantic(topic["scope"], within=within), listed),
                "name": (library.semantic(topic["slug"].replace("-", " "), within=within), listed),
                "like five": (library.like(examples, within=within), others),
            }
            row = {name: (len(cut & of) / len(of), len(cut)) for name, (cut, of) in cuts.items()}
            for name, figures in row.items():
                columns.setdefault(name, []).append(figures)
            print(
                topic["slug"], len(listed), *(f"{s:.0%} of it in {n:,};" for s, n in row.values())
            )
    for name, figures in columns.items():
        shares, sizes = zip(*figures, strict=True)
        print(
            f"{name}: mean {statistics.mean(shares):.0%}, least {min(shares):.0%}, "
            f"in {min(sizes):,} to {max(sizes):,} papers"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

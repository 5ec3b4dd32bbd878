"""The whole chain as a user runs it: the demo, then the example review on the real papers.

python benchmarks/chain.py DATA_FOLDER
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from litsieve.settings import CONFIGS

COMMAND = Path(sys.executable).with_name("litsieve")
REVIEW = CONFIGS / "reviews" / "agent-memory.yaml"


def timed(title, *arguments):
    started = time.perf_counter()
    result = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=True)
    print(f"{title}: {time.perf_counter() - started:.2f} s")
    return result.stdout


def main(data):
    topics = json.loads((data / "topics.json").read_text())
    [listed] = [set(one["listed"]) for one in topics if one["slug"] == "llm-agent-memory"]
    with tempfile.TemporaryDirectory() as home:
        os.environ["LITSIEVE_HOME"] = home
        try:
            timed("demo", "demo")
            timed("import", "import", *sorted((data / "arxiv").glob("*.parquet")))
            timed("index", "index")
            timed("status", "status")
            timed("keyword probe", "probe", "keyword", "speculative decoding")
            timed("semantic probe", "probe", "semantic", "drafting tokens to decode faster")
            timed("review run", "review", "run", REVIEW)
            timed("review run, again", "review", "run", REVIEW)
            for name in ("candidates", "relevant"):
                lines = timed(f"export {name}", "export", f"agent-memory/{name}").split("\n")[:-1]
                found = listed & {json.loads(line)["id"] for line in lines}
                print(f"  {len(found)} of {len(listed)} listed papers, among {len(lines):,}")
        finally:
            subprocess.run([COMMAND, "down"], capture_output=True, check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

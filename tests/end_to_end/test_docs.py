import re
from pathlib import Path

from litsieve.reviews.review_file import parse_review
from litsieve.settings import CONFIGS

ROOT = Path(__file__).parents[2]


def blocks(language):
    text = (ROOT / "docs/reviews.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_manuals_examples_run(library):
    library.import_files(CONFIGS / "demo/papers.jsonl")
    library.index()
    [source], [program] = blocks("yaml"), blocks("python")
    assert library.reviews.run(parse_review(source)).sets["benchmarks"].count > 0
    names = {}
    exec(program, names)
    assert names["table"].num_rows == len(names["relevant"]) > 0


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"

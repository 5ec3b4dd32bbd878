"""What an expansion could not see, in sentences."""

from collections.abc import Collection, Iterator, Sequence

from litsieve.recall.citations.expansion import Expansion

_MOST_SHOWN = 5


def gap_notes(expansion: Expansion, service: str) -> Iterator[str]:
    def some(papers: Collection[str]) -> str:
        return f"{len(papers):,} of {expansion.expanded:,} papers ({_first(sorted(papers))})"

    if expansion.nameless:
        yield f"{some(expansion.nameless)} have no arXiv id or DOI, so {service} was not asked."
    if expansion.unknown:
        yield f"{service} does not know {some(expansion.unknown)}. New papers can take weeks."
    for direction, papers in sorted(expansion.withheld.items()):
        yield f"{service} withholds the {direction} of {some(papers)}."
    for direction, missing in sorted(expansion.cut.items()):
        yield (
            f"{service} cut short the {direction} of {some(missing)}; at least "
            f"{sum(missing.values()):,} are missing."
        )
    if expansion.without_references:
        yield (
            f"{service} lists no references for {some(expansion.without_references)}, which most "
            "likely means that it has not read them."
        )
    if expansion.unresolved:
        yield f"{service} could not match {expansion.unresolved:,} list entries to any paper."
    if outside := expansion.outside:
        ranked = sorted(outside, key=lambda work: (-outside[work], work.arxiv_id or ""))
        on_arxiv = list(dict.fromkeys(work.arxiv_id for work in ranked if work.arxiv_id))
        note = (
            f"{len({work.id for work in outside}):,} references or citers are outside the corpus."
        )
        if on_arxiv:
            note += (
                f" {len(on_arxiv):,} of them are on arXiv (most linked first: {_first(on_arxiv)}); "
                "`litsieve harvest --id ID` fetches one."
            )
        yield note


def _first(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_MOST_SHOWN]) + (", ..." if len(ids) > _MOST_SHOWN else "")

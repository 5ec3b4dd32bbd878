"""What a home holds, and what is pending."""

from dataclasses import dataclass
from pathlib import Path

from litsieve.corpus.coverage import Coverage, coverage, gaps
from litsieve.corpus.papers import corpus_state, papers_by_year
from litsieve.corpus.scope import year_name
from litsieve.embedding.inventory import reconcile, vectors_by_year
from litsieve.embedding.models import all_models, model_in_service
from litsieve.recall.graphs import years_without_graph
from litsieve.recall.segments import count_unindexed
from litsieve.store.database import Database


@dataclass(frozen=True)
class Year:
    papers: int
    embedded: int
    has_graph: bool


@dataclass(frozen=True)
class Status:
    home: Path
    papers: int
    embedded: int
    keyword_indexed: int
    embedding_model: str
    years: dict[str, Year]
    harvested: list[Coverage]
    gaps: list[str]
    """In the harvest."""
    pending: list[str]
    """What `index` would do."""
    reviews: int


def read_status(database: Database) -> Status:
    reconcile(database)
    model = model_in_service(database)
    with database.snapshot():
        papers, vectors = corpus_state(database).papers, vectors_by_year(database, model)
        graphless = years_without_graph(database, model)
        unindexed = count_unindexed(database)
        years = {
            year_name(year): Year(
                count, vectors[year], bool(vectors[year]) and year not in graphless
            )
            for year, count in papers_by_year(database).items()
        }
        pending = []
        if unembedded := papers - vectors.total():
            pending.append(f"{unembedded:,} papers to embed")
        if unindexed:
            pending.append(f"{unindexed:,} papers to index by keyword")
        if graphless:
            pending.append(f"HNSW graphs to build for {', '.join(map(year_name, graphless))}")
        pending += [
            f"{papers - vectors_by_year(database, other).total():,} papers to embed with "
            f"{other.name}, which then replaces {model.name}"
            for other in all_models(database)
            if not other.in_service
        ]
        return Status(
            home=database.home,
            papers=papers,
            embedded=vectors.total(),
            keyword_indexed=papers - unindexed,
            embedding_model=model.name,
            years=years,
            harvested=coverage(database),
            gaps=gaps(database),
            pending=pending,
            reviews=len(database.column("reviews.names")),
        )

"""A review, from its file to its result. Steps pass on one number: the version's id."""

import time

import dagster as dg
from pydantic import Field

from litsieve.errors import InputError
from litsieve.library.library import Library
from litsieve.pipelines import batches
from litsieve.pipelines.metadata import SAMPLE_SIZE, table
from litsieve.pipelines.resources import LibraryParam
from litsieve.reviews.probes import sample_set
from litsieve.reviews.review_file import parse_review
from litsieve.reviews.running import Stage, stages
from litsieve.reviews.versions import Version, latest_version

# A tag, not an output: assets keep one output each, which two reviews at once would share.
VERSION_TAG = "litsieve/version"


class ReviewConfig(dg.Config):
    review: str = Field(description="The name of a stored review, or the whole YAML of a review.")


@dg.asset(group_name="review", deps=["keyword_fragments", "vectors"])
def review_plan(
    context: dg.AssetExecutionContext, config: ReviewConfig, library: LibraryParam
) -> dg.MaterializeResult:
    """The checked review, fixed to its judge and to the present state of the corpus."""
    if VERSION_TAG in context.run.tags and not context.run.parent_run_id:
        # `litsieve review run` has begun the version already.
        version = _version(context, library)
    elif ":" in config.review:
        version = library.reviews.begin(parse_review(config.review, "The pasted review"))
    else:
        stored = latest_version(library.database, config.review.strip())
        version = library.reviews.begin(stored.definition)
    tags = {VERSION_TAG: str(version.id), "litsieve/review": version.review}
    context.instance.add_run_tags(context.run.run_id, tags)
    return dg.MaterializeResult(
        metadata={
            "review": version.review,
            "version": version.number,
            "judge": str(version.judge_choice),
            "sets": len(version.definition.sets),
            "yaml": dg.MetadataValue.text(version.source),
        }
    )


@dg.asset(group_name="review", deps=[review_plan])
def recalled_sets(context: dg.AssetExecutionContext, library: LibraryParam) -> dg.MaterializeResult:
    """Keyword and semantic channels, and every other set that needs no judge."""
    return _advance(context, library, Stage.RECALL)


@dg.asset(group_name="review", deps=[recalled_sets])
def screened_sets(context: dg.AssetExecutionContext, library: LibraryParam) -> dg.MaterializeResult:
    """Screens, and the sets made from them."""
    version = _version(context, library)
    forecast = library.reviews.announce(
        version.id, batches.reporter(context, library, version.review)
    )
    if forecast:
        context.log.info(f"To judge: {forecast.total}.")
    return _advance(context, library, Stage.SCREEN)


@dg.asset(group_name="review", deps=[screened_sets])
def classified_sets(
    context: dg.AssetExecutionContext, library: LibraryParam
) -> dg.MaterializeResult:
    """Classifications, and the sets made from them."""
    return _advance(context, library, Stage.CLASSIFY)


@dg.asset(
    group_name="review",
    deps=[classified_sets],
    check_specs=[dg.AssetCheckSpec("nothing_is_partial", asset="review_result")],
)
def review_result(context: dg.AssetExecutionContext, library: LibraryParam) -> dg.MaterializeResult:
    """The finished version. It fails if any set, and so any batch, is missing."""
    summary = library.reviews.finish(_version(context, library).id)
    batches.prune(library, context.instance)
    check = dg.AssetCheckResult(
        passed=not summary.notes,
        severity=dg.AssetCheckSeverity.WARN,
        description=" ".join(summary.notes),
    )
    counts = table({"set": name, "papers": one.count} for name, one in summary.sets.items())
    return dg.MaterializeResult(
        metadata={
            "review": summary.name,
            "version": summary.version,
            "judge": summary.judge,
            "sets": counts,
        },
        check_results=[check],
    )


def _advance(
    context: dg.AssetExecutionContext, library: Library, stage: Stage
) -> dg.MaterializeResult:
    started, version = time.monotonic(), _version(context, library)
    library.reviews.advance(version.id, stage, batches.reporter(context, library, version.review))
    made = version.sets(library.database)
    own = {name: made[name] for name, its in stages(version.definition).items() if its == stage}
    last = list(own.values())[-1:]
    papers = [paper for one in last for paper in sample_set(library.database, one, SAMPLE_SIZE)]
    return dg.MaterializeResult(
        metadata={
            "review": version.review,
            "seconds": round(time.monotonic() - started, 2),
            "sets": table({"set": name, "papers": one.count} for name, one in own.items()),
            "sample": table({"id": paper.id, "title": paper.title} for paper in papers),
        }
    )


def _version(context: dg.AssetExecutionContext, library: Library) -> Version:
    run = context.instance.get_run_by_id(context.run.run_id)
    if not run or VERSION_TAG not in run.tags:
        raise InputError("This run names no review. Materialize review_plan together with it.")
    return library.reviews.version(int(run.tags[VERSION_TAG]))

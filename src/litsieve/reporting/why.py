"""What became of a paper in each set of a review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from litsieve.corpus.papers import Paper, corpus_state, find_papers, load_papers
from litsieve.corpus.scope import Scope
from litsieve.errors import InputError
from litsieve.recall.keyword import match_phrases
from litsieve.reporting.reasons import Reasons
from litsieve.reviews.operations.keyword import Keyword
from litsieve.reviews.operations.semantic import Semantic
from litsieve.reviews.review_file import Review
from litsieve.reviews.sets import StoredSet
from litsieve.reviews.versions import Version
from litsieve.store.database import Database

_PHRASES_SHOWN = 5


@dataclass(frozen=True)
class Step:
    set: str
    operation: str
    holds: bool
    reason: str


@dataclass(frozen=True)
class Fate:
    id: str
    title: str | None
    in_corpus: bool
    set: str
    """The set that was asked about."""
    included: bool
    explanation: str
    found_by: list[str]
    """The channels that recalled it, and a sweep that added it."""
    dropped_at: str | None = None
    probability: float | None = None
    decision: str | None = None
    steps: Sequence[Step] = ()


def why(
    database: Database, version: Version, name: str, ids: Sequence[str], in_detail: bool = True
) -> list[Fate]:
    """In detail: with the phrases that matched, and the similarity that fell short."""
    keys = find_papers(database, ids, version.sequence)
    now = find_papers(database, ids, corpus_state(database).sequence)
    fates = trace(database, version, name, [key for key in keys.values() if key])
    told = []
    for paper_id, key in keys.items():
        if key:
            steps = [
                _in_detail(database, version, key, step) for step in fates[key].steps if in_detail
            ]
            told.append(replace(fates[key], steps=steps))
            continue
        if now[paper_id]:
            words = f"It joined the corpus after version {version.number}. Run the review again."
        else:
            words = (
                "It is outside the corpus. Fetch an arXiv paper with `litsieve harvest --id ID`; "
                "import any other."
            )
        told.append(Fate(paper_id, None, bool(now[paper_id]), name, False, words, []))
    return told


def trace(database: Database, version: Version, name: str, keys: Sequence[int]) -> dict[int, Fate]:
    """The way of each paper, all of them in the version's corpus, towards the set `name`."""
    review, made = version.definition, version.sets(database)
    path, channels = review.upstream(name), review.channels(name)
    if name not in made:
        raise InputError(f"The run that makes {review.name}/{name} is unfinished. Run it again.")
    reasons = Reasons(database, review, made, keys)
    order = [one for wave in review.waves() for one in wave if one in made]
    return {
        paper.key: _fate(reasons, review, order, path, channels, paper)
        for paper in load_papers(database, keys, version.sequence)
    }


def finished_sets(database: Database, version: Version) -> dict[str, StoredSet]:
    if not version.finished_at:
        raise InputError(
            f"Version {version.number} of {version.review} is unfinished. "
            f"`litsieve review run {version.review}` resumes it."
        )
    return version.sets(database)


def _fate(
    reasons: Reasons,
    review: Review,
    order: list[str],
    path: list[str],
    channels: list[str],
    paper: Paper,
) -> Fate:
    key, name = paper.key, path[-1]
    steps = {
        one: Step(one, review.sets[one].name(), reasons.holds(one, key), reasons.of(one, key))
        for one in order
    }
    found_by = [one for one in channels if steps[one].holds]
    found_by += [one for one in path if reasons.swept_in(one, key)]
    judged = [one for one in path if reasons.looked_at(one, key)]
    dropped = [] if steps[name].holds else [one for one in path if reasons.dropped(one, key)]
    # A sweep looks at its screen's papers again, and has nothing to add about them.
    verdicts = [one for one in judged if one in dropped or one in found_by] or judged[:1]
    words = [f"Found by {', '.join(found_by)}."] if found_by else []
    if not found_by and channels:
        words.append("No channel recalled it.")
    if dropped:
        words.append(f"Dropped at {dropped[-1]}: {steps[dropped[-1]].reason}.")
    elif verdicts:
        words.append(f"In {verdicts[-1]}: {steps[verdicts[-1]].reason}.")
    elif steps[name].reason and not steps[name].holds:
        words.append(f"Not in {name}: {steps[name].reason}.")
    decided = (reasons.decision(one, key) for one in reversed(path))
    decision = next(filter(None, decided), None)
    return Fate(
        id=paper.id,
        title=paper.title,
        in_corpus=True,
        set=name,
        included=steps[name].holds,
        explanation=" ".join(words),
        found_by=found_by,
        dropped_at=dropped[-1] if dropped else None,
        probability=reasons.probability(verdicts[-1], key) if verdicts else None,
        decision=decision.decision if decision else None,
        steps=list(steps.values()),
    )


def _in_detail(database: Database, version: Version, key: int, step: Step) -> Step:
    operation = version.definition.sets[step.set]
    if isinstance(operation, Keyword) and step.holds and not operation.literal:
        phrases = [
            p for p in operation.keyword if key in match_phrases(database, [p], version.sequence)
        ]
        return replace(step, reason=f"has {', '.join(map(repr, phrases[:_PHRASES_SHOWN]))}")
    if isinstance(operation, Semantic) and not step.holds:
        return replace(step, reason=_similarity(database, version, key, operation) + step.reason)
    return step


def _similarity(database: Database, version: Version, key: int, operation: Semantic) -> str:
    from litsieve.embedding.embed import embed_queries
    from litsieve.embedding.models import model_in_service
    from litsieve.recall.rankings import score_scope

    model = model_in_service(database)
    [vector] = embed_queries(database, model, [operation.semantic])
    papers, scores = score_scope(database, model, Scope(sequence=version.sequence), vector)
    own = scores[papers == key]
    return f"similarity {own[0]:.3f}, " if len(own) else "not embedded, so "

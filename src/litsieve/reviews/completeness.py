"""What a sweep says about the papers that it did not find."""

from typing import Literal

from pydantic import BaseModel, computed_field


class Counts(BaseModel):
    """`scope` is the sum of the four stages below it, and `found` of the four kinds below it."""

    scope: int
    """The papers of `within`, and any others that the screen looked at."""
    screened: int
    searched: int
    sampled: int
    never_judged: int
    found: int
    found_by_screen: int
    found_by_search: int
    found_by_sample: int
    found_by_decision: int
    """Included by a person, though the judge had not accepted them."""
    not_judged: int
    """Of the screened, searched and sampled, those that got no valid answer."""


class Sampling(BaseModel):
    """The random sample as first drawn, from which later versions of a review go on."""

    population: int
    size: int
    share: float
    risk: float
    """The chance that the bound is too low."""
    expected: float
    """How many misses the end of the search suggested."""
    extended: bool = False
    """Whether papers that came later were sampled too."""
    draw: str = ""
    """Hashed with a paper's id, it gives the paper's priority."""
    unembedded: int = 0
    """How many papers of the scope the search knew by their words alone."""


class JudgeMisses(BaseModel):
    """From a person's verdicts on a uniform random sample of the papers that the judge rejected."""

    rejected: int
    checked: int
    relevant: int
    missed_estimate: int
    missed_at_most: int

    @classmethod
    def of(cls, rejected: int, checked: int, relevant: int) -> "JudgeMisses":
        from litsieve.reviews.sweeping.bounds import judge_misses

        about, most = judge_misses(rejected, checked, relevant)
        sample = {"rejected": rejected, "checked": checked, "relevant": relevant}
        return cls(**sample, missed_estimate=about, missed_at_most=most)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def statement(self) -> str:
        return (
            f"A person checked {self.checked:,} of the {self.rejected:,} papers that the judge "
            f"rejected, drawn at random, and included {self.relevant:,}. So the judge missed about "
            f"{self.missed_estimate:,} more, and at most {self.missed_at_most:,} with 95% "
            "confidence."
        )


class Completeness(BaseModel):
    missed_estimate: int
    missed_at_most: int
    statement: str
    method: Literal["census", "hypergeometric", "binomial", "measured recall"]
    counts: Counts
    unembedded: int = 0
    target_shown: bool | None = None
    """Whether the recall that was asked for is shown, if one was."""
    halving_cost: int | None = None
    """About how many more judgements would halve `missed_at_most`."""
    judge_misses: JudgeMisses | None = None
    judged_sets: dict[Literal["search", "sample", "all"], int]
    """The ids of stored sets. `all` also holds the screen's pool."""
    sampling: Sampling | None = None
    series: str
    """Shared by the sweeps of a review that go on from one another."""
    decisions: str
    """A hash of the decisions that it took into account."""

    def with_judge_misses(self, misses: JudgeMisses) -> "Completeness":
        """The two bounds concern different papers, and are stated side by side."""
        plain = self.statement.removesuffix(
            f" {self.judge_misses.statement}" if self.judge_misses else ""
        )
        update = {"judge_misses": misses, "statement": f"{plain} {misses.statement}"}
        return self.model_copy(update=update)

"""The result of replaying a labelled file through a judge."""

from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from litsieve.reporting.metrics import Metrics, Probabilities, Truth


@dataclass(frozen=True)
class Evaluation:
    file: str
    label_column: str
    judge: str
    papers: int
    """Distinct papers with a label. The figures leave out those that were not judged."""
    included: int
    not_judged: int
    unlabelled: int
    duplicates: int
    refused: int
    threshold: float
    recall: float | None
    precision: float | None
    metrics: Metrics
    missed: list["Miss"]
    """The included papers under the threshold, least likely first."""
    notes: list[str]
    truth: Truth = field(repr=False, compare=False)
    probabilities: Probabilities = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The figures, flat, without each paper's label and probability."""
        plain = {one.name: getattr(self, one.name) for one in fields(self) if one.repr}
        metrics = asdict(plain.pop("metrics"))
        return plain | {"missed": list(map(asdict, self.missed))} | metrics

    def plot(self, path: Path | str) -> None:
        """As PNG or SVG, by the suffix."""
        from litsieve.reporting.evaluation_plot import draw

        draw(self, Path(path))


@dataclass(frozen=True)
class Miss:
    where: str
    title: str
    probability: float

"""What is kept of a task's evaluation: counts per text, from which every score follows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ..ner.decoding import Doubles
from ..ner.scorer import LACKING, RIGHT, entity_scores, precision_recall_f, tag_scores
from .bootstrap import Tally, centred, interval, resample


@dataclass(frozen=True)
class Measurement:
    """`data_hash` identifies the texts and labels that were scored."""

    task: ClassVar[str]
    unit: ClassVar[str]
    headline: ClassVar[tuple[str, ...]]  # the scores that tables show; the first ranks them

    data_hash: str
    texts: int
    per_second: float
    counts: dict[str, Tally]

    @property
    def resampled(self) -> dict[str, Doubles]:
        """Each score on the data itself, then on each resample."""
        raise NotImplementedError

    def scores(self) -> dict[str, Any]:
        scores = {name: float(values[0]) for name, values in self.resampled.items()}
        return scores | {f"{self.unit}_per_second": self.per_second}

    def intervals(self) -> dict[str, Any]:
        return {name: interval(values) for name, values in self.resampled.items()}


class EntityMeasurement(Measurement):
    """Counts of right, extra and lacking marks, under "entities" and "tags"."""

    task, unit, headline = "entities", "texts", ("ents_f", "ents_macro_f", "tags_macro_f")

    @cached_property
    def resampled(self) -> dict[str, Doubles]:
        scores = entity_scores(self._totals) | tag_scores(resample(self.counts["tags"], self.texts))
        # A resample lacks some of the rare labels, which biases an average over labels.
        return scores | {name: centred(scores[name]) for name in ("ents_macro_f", "tags_macro_f")}

    def scores(self) -> dict[str, Any]:
        per_type = {
            label: {name: float(value) for name, value in precision_recall_f(totals[0]).items()}
            for label, totals in self._by_label.items()
        }
        return super().scores() | {"ents_per_type": per_type}

    def intervals(self) -> dict[str, Any]:
        per_type = {
            label: interval(np.where(totals.any(axis=1), precision_recall_f(totals)["f"], np.nan))
            for label, totals in self._by_label.items()
        }
        return super().intervals() | {"ents_per_type": per_type}

    def support(self, label: str) -> int:
        return int(self._by_label[label][0, [RIGHT, LACKING]].sum())

    @cached_property
    def _totals(self) -> Doubles:
        return resample(self.counts["entities"], self.texts)

    @cached_property
    def _by_label(self) -> dict[str, Doubles]:
        return dict(zip(self.counts["entities"], self._totals.swapaxes(0, 1), strict=True))


class AnswerMeasurement(Measurement):
    """The sum of each score and its number of questions, under "answers"."""

    task, unit, headline = "answers", "questions", ("answer_f", "answer_em", "answered", "declined")

    @cached_property
    def resampled(self) -> dict[str, Doubles]:
        sums, questions = resample(self.counts["answers"], self.texts).T
        with np.errstate(invalid="ignore"):
            return dict(zip(self.counts["answers"], sums / questions, strict=True))


MEASUREMENTS: tuple[type[Measurement], ...] = (EntityMeasurement, AnswerMeasurement)

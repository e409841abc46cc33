"""Entity scores where both character offsets and the label must be exact.

spaCy's own scorer compares token indices after alignment, so it accepts 서 for 서울.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from .decoding import Doubles
from .supervision import unlabelled_spans

# The last axis of an array of counts.
RIGHT, EXTRA, LACKING = range(3)


class Mark(NamedTuple):
    """Characters with a label: an entity, or one character with its BIO tag."""

    start: int
    end: int
    label: str

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class Marks(NamedTuple):
    """What is compared in one text."""

    gold: set[Mark]
    predicted: set[Mark]

    def by_label(self) -> dict[str, list[int]]:
        counts: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
        for mark in self.gold:
            counts[mark.label][RIGHT if mark in self.predicted else LACKING] += 1
        for mark in self.predicted - self.gold:
            counts[mark.label][EXTRA] += 1
        return dict(counts)


@registry.scorers("korqa.EntityScorer.v1")
def make_entity_scorer() -> Callable[..., dict[str, Any]]:
    return score_entities


def score_entities(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    examples = list(examples)
    labels, counts = _total(map(entity_marks, examples))
    scores = entity_scores(counts) | tag_scores(_total(map(tag_marks, examples))[1])
    if np.isnan(scores["ents_macro_f"]):
        return dict.fromkeys([*scores, "ents_per_type"])
    per_type = {
        label: {name: float(value) for name, value in precision_recall_f(row).items()}
        for label, row in zip(labels, counts, strict=True)
    }
    return {name: float(value) for name, value in scores.items()} | {"ents_per_type": per_type}


def entity_marks(example: Example) -> Marks:
    return _marks(example, _entities)


def tag_marks(example: Example) -> Marks:
    """B and I tags only: O is so common that it would flatter every model."""
    return _marks(example, _tags)


def entity_scores(counts: Doubles) -> dict[str, Doubles]:
    """From counts as (..., labels, 3) to scores as (...), so that resamples score at once."""
    micro = precision_recall_f(counts.sum(axis=-2))
    return {"ents_macro_f": _macro_f(counts)} | {f"ents_{name}": micro[name] for name in micro}


def tag_scores(counts: Doubles) -> dict[str, Doubles]:
    return {"tags_macro_f": _macro_f(counts)}


def precision_recall_f(counts: Doubles) -> dict[str, Doubles]:
    right, extra, lacking = np.moveaxis(counts, -1, 0)
    return {
        "p": right / np.maximum(right + extra, 1),
        "r": right / np.maximum(right + lacking, 1),
        "f": 2 * right / np.maximum(2 * right + extra + lacking, 1),
    }


def _macro_f(counts: Doubles) -> Doubles:
    """Over the labels that the gold data has; NaN if it has none."""
    in_gold = counts[..., RIGHT] + counts[..., LACKING] > 0
    with np.errstate(invalid="ignore"):
        return precision_recall_f(counts)["f"].sum(axis=-1) / in_gold.sum(axis=-1)


def _total(texts: Iterable[Marks]) -> tuple[list[str], Doubles]:
    totals: dict[str, Doubles] = defaultdict(lambda: np.zeros(3))
    for marks in texts:
        for label, counts in marks.by_label().items():
            totals[label] += counts
    # A corpus that never uses a label says nothing of it.
    labels = sorted(label for label, counts in totals.items() if counts[RIGHT] + counts[LACKING])
    return labels, np.array([totals[label] for label in labels]).reshape(-1, 3)


def _marks(example: Example, read: Callable[[Doc], set[Mark]]) -> Marks:
    """A prediction is not judged where the reference has no annotation."""
    unlabelled = unlabelled_spans(example.reference)
    predicted = read(example.predicted)
    judged = {mark for mark in predicted if not any(mark.overlaps(*span) for span in unlabelled)}
    return Marks(read(example.reference), judged)


def _entities(doc: Doc) -> set[Mark]:
    return {Mark(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents}


def _tags(doc: Doc) -> set[Mark]:
    return {
        Mark(i, i + 1, f"{'B' if i == start else 'I'}-{label}")
        for start, end, label in _entities(doc)
        for i in range(start, end)
    }

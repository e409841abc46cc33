"""How entities go wrong: the confusion matrix's cells, and each mistake in its text."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from spacy.training import Example

from ..ner.scorer import Mark, entity_marks

# In the matrix these stand in for a label, where no entity has the same characters.
MISSED, SPURIOUS, WRONG_EDGES = "(missed)", "(spurious)", "(wrong edges)"
WRONG_LABEL = "(wrong label)"


class Mistake(NamedTuple):
    """A wrong prediction with the gold entities that it overlaps, or one missed entity."""

    kind: str
    text: str
    gold: list[Mark]
    predicted: list[Mark]
    confidence: float | None


def confusion(examples: list[Example]) -> Counter[tuple[str, str]]:
    """By gold and predicted label. Each entity counts once, in its label's row or column."""
    cells: Counter[tuple[str, str]] = Counter()
    for gold, predicted in map(entity_marks, examples):
        cells.update((mark.label, _counterpart(mark, predicted, MISSED)) for mark in gold)
        unmatched = ((_counterpart(mark, gold, SPURIOUS), mark.label) for mark in predicted)
        cells.update(cell for cell in unmatched if cell[0] in (SPURIOUS, WRONG_EDGES))
    return cells


def find_mistakes(example: Example) -> Iterator[Mistake]:
    text, (gold, predicted) = example.reference.text, entity_marks(example)
    confidence = {ent.start_char: ent._.score for ent in example.predicted.ents}
    for mark in sorted(predicted - gold):
        found = _counterpart(mark, gold, SPURIOUS)
        kind = found if found in (SPURIOUS, WRONG_EDGES) else WRONG_LABEL
        yield Mistake(kind, text, _overlapping(mark, gold), [mark], confidence[mark.start])
    for mark in sorted(gold - predicted):
        if not _overlapping(mark, predicted):
            yield Mistake(MISSED, text, [mark], [], None)


def _counterpart(mark: Mark, others: set[Mark], absent: str) -> str:
    near = _overlapping(mark, others)
    if not near:
        return absent
    return near[0].label if near[0][:2] == mark[:2] else WRONG_EDGES


def _overlapping(mark: Mark, others: set[Mark]) -> list[Mark]:
    return sorted(other for other in others if other.overlaps(mark.start, mark.end))

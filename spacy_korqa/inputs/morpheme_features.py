"""The reader's optional features: further columns of `Window.chars`, set by morpheme."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..text.analysis import Analysis
from .features import Encoded

IN_QUESTION, COUNT, PASSAGE_LENGTH, ENTITY_TAG = range(4, 8)
COLUMNS = 8
# 0 is outside; each label has a tag for its first character and one for the rest.
ENTITY_TAGS = 1024


def with_morpheme_features(
    encoded: Encoded,
    passage: Analysis,
    question: Analysis,
    entities: Iterable[tuple[int, int, int]],
) -> Encoded:
    """`entities` are spans of the normalised passage, each with the index of its label."""
    chars = np.zeros((len(passage.text), COLUMNS), dtype=np.int64)
    forms = _forms(passage)
    counts, asked = Counter(forms.values()), set(_forms(question).values())
    for (start, end), form in forms.items():
        chars[start:end, IN_QUESTION:ENTITY_TAG] = form in asked, counts[form], len(forms)
    for start, end, label in entities:
        chars[start:end, ENTITY_TAG] = 2 + 2 * label
        chars[start:end][:1, ENTITY_TAG] -= 1
    added = chars[: len(encoded.chars), IN_QUESTION:]
    before, after = np.hsplit(encoded.chars, [IN_QUESTION])
    return replace(encoded, chars=np.hstack([before, added, after]))


def _forms(analysis: Analysis) -> dict[tuple[int, int], str]:
    return {(a, b): analysis.text[a:b].lower() for a, b in analysis.morpheme_spans.tolist()}

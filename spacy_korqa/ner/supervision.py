"""From a reference `Doc` to a tag per character."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..inputs.pieces import Ints
from ..text.normalize import Normalized
from .decoding import OUTSIDE, begin_tag

_UNLABELLED = -1


def unlabelled_spans(reference: Doc) -> list[tuple[int, int]]:
    """The stretches of characters whose entity annotation is missing."""
    runs = _runs(reference.to_array("ENT_IOB") == 0)
    return [(reference[a:b].start_char, reference[a:b].end_char) for a, b in runs]


def gold_tags(reference: Doc, normalized: Normalized, labels: Sequence[str]) -> Ints:
    tags = np.full(len(normalized.text), OUTSIDE, dtype=np.int64)
    for span in unlabelled_spans(reference):
        tags[slice(*normalized.from_original(*span))] = _UNLABELLED
    for ent in reference.ents:
        start, end = normalized.from_original(ent.start_char, ent.end_char)
        if start < end:
            tags[start] = begin_tag(labels.index(ent.label_))
            tags[start + 1 : end] = tags[start] + 1
    return tags


def labelled_runs(tags: Ints) -> list[slice]:
    return [slice(start, end) for start, end in _runs(tags != _UNLABELLED)]


def _runs(flags: np.ndarray) -> list[list[int]]:
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()

"""From a window's start and end scores to its best spans."""

import math
from typing import NamedTuple

import numpy as np

from ..inputs.features import CHAR_PIECE, CHAR_PLACE, SPACE_PLACE, Window
from ..models.arrays import Floats, log_softmax
from ..text.breaks import BARRIERS

MAX_ANSWER_PIECES = 30
# Bounds the search where one unknown piece holds thousands of characters.
_MAX_EDGES = 512
_TINY = 1e-9


class Candidate(NamedTuple):
    """A span of the normalised text."""

    start: int
    end: int
    score: float
    share: float = 1.0  # of the probability in its window, where a reader found it

    @property
    def clues(self) -> dict[str, float]:
        """What a calibration weighs. They depend only on the span's own window."""
        odds = _log(self.score) - _log(1 - self.score)
        return {"bias": 1.0, "odds": odds, "share": _log(self.share)}


def _log(value: float) -> float:
    return math.log(max(value, _TINY))


def best_spans(
    window: Window, scores: Floats, *, text: str, offset: int, k: int
) -> list[Candidate]:
    """A span's score is P(span) / (P(span) + P(no answer)), within its window.

    So it does not depend on which other windows are read, and compares across them.
    The window starts at `offset` in `text`.
    """
    log_probabilities = log_softmax(scores).astype(np.float64)
    # The start and the end each estimate that there is no answer.
    no_answer, log_probabilities = log_probabilities[0].mean(), log_probabilities[1:]
    chars = window.chars[1:]
    is_barrier = np.array([char in BARRIERS for char in text[offset : offset + len(chars)]], bool)
    visible = np.flatnonzero((chars[:, CHAR_PLACE] != SPACE_PLACE) & ~is_barrier)
    starts, ends = (
        visible[np.argsort(-column[visible], kind="stable")[:_MAX_EDGES]]
        for column in log_probabilities.T
    )
    pieces = chars[ends, CHAR_PIECE] - chars[starts, CHAR_PIECE, None]
    items = np.cumsum(is_barrier)
    is_legal = (starts[:, None] <= ends) & (items[starts, None] == items[ends])
    rows, columns = np.nonzero(is_legal & (pieces < MAX_ANSWER_PIECES))
    starts, ends = starts[rows], ends[columns]
    totals = log_probabilities[starts, 0] + log_probabilities[ends, 1]
    scores, shares = np.exp(totals - np.logaddexp(totals, no_answer)), np.exp(totals)
    return [
        Candidate(
            offset + int(starts[i]), offset + int(ends[i]) + 1, float(scores[i]), float(shares[i])
        )
        for i in np.argsort(-totals, kind="stable")[:k]
    ]

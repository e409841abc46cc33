"""Windows that hold a question and a part of its passage."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .features import (
    CHAR_PIECE,
    CHAR_PLACE,
    NO_ANSWER_PLACE,
    PIECE_ID,
    PIECE_MATCH,
    PIECE_SEGMENT,
    Encoded,
    Window,
    code_points,
    special_rows,
)
from .pieces import Ints, Template
from .windows import plan_windows

# A piece matches the other side by its id (1), by a character bigram (2), or by both.
MATCHES = 4
# Of a longer question the end is read, where Korean puts what is asked.
MAX_QUESTION_PIECES = 128


class Pair:
    """A question and a passage. Row 0 of a window's characters stands for "no answer"."""

    def __init__(
        self, question: Encoded, passage: Encoded, template: Template, *, size: int, overlap: int
    ) -> None:
        self._question, self._template = question, template
        self._question_bigrams, self._bigrams = _bigrams(question), _bigrams(passage)
        self._shared = np.isin(self._bigrams, self._question_bigrams) & (self._bigrams > 0)
        marked = _mark_matches(passage, self._shared, question.pieces[:, PIECE_ID])
        marked[:, PIECE_SEGMENT] = 1
        self.passage = replace(passage, pieces=marked)

        specials = len(template.opening + template.separator + template.closing)
        taken = specials + min(len(question.pieces), MAX_QUESTION_PIECES)
        room = max(size - taken, size // 2)
        self.ranges = plan_windows(
            len(marked), passage.sentence_starts, size=room, overlap=overlap, fill=True
        )

    def window(self, start: int, end: int) -> Window:
        chars = slice(*self.passage.char_range(start, end))
        own = self._question_bigrams
        shared = np.isin(own, self._bigrams[chars]) & (own > 0)
        question = _mark_matches(self._question, shared, self.passage.pieces[start:end, PIECE_ID])
        opening, separator = self._template.opening, self._template.separator
        before = [special_rows(opening), question[-MAX_QUESTION_PIECES:], special_rows(separator)]
        after = special_rows(self._template.closing)
        after[:, PIECE_SEGMENT] = 1
        window = self.passage.window(start, end, before=np.concatenate(before), after=after)
        no_answer = np.zeros_like(window.chars, shape=(1, window.chars.shape[1]))
        no_answer[0, CHAR_PLACE] = NO_ANSWER_PLACE
        return Window(window.pieces, np.concatenate([no_answer, window.chars]))

    def likeliest_first(self) -> list[tuple[int, int]]:
        overlaps = self.overlaps()
        return sorted(overlaps, key=overlaps.__getitem__, reverse=True)

    def overlaps(self) -> dict[tuple[int, int], float]:
        """For each range, the bigrams that it shares with the question; rarer ones count more."""
        shared, counts = np.unique(self._bigrams[self._shared], return_counts=True)
        weights = dict(zip(shared.tolist(), (counts**-0.5).tolist(), strict=True))

        def overlap(pieces: tuple[int, int]) -> float:
            start, end = self.passage.char_range(*pieces)
            whole = slice(start, end - 1)  # the last character's bigram ends outside
            found = np.unique(self._bigrams[whole][self._shared[whole]])
            return sum(weights[bigram] for bigram in found.tolist())

        return {pieces: overlap(pieces) for pieces in self.ranges}


def _bigrams(text: Encoded) -> Ints:
    """Per character, a number for it and the next one; 0 if either is a space."""
    points = code_points(text.text + " ")
    points = np.where((points >= ord("A")) & (points <= ord("Z")), points + 32, points)
    first, second = points[:-1], points[1:]
    return np.where((first > ord(" ")) & (second > ord(" ")), first << 21 | second, 0)


def _mark_matches(text: Encoded, opens_shared: NDArray[np.bool_], other_ids: Ints) -> Ints:
    in_shared = opens_shared.copy()
    in_shared[1:] |= opens_shared[:-1]
    pieces = text.pieces.copy()
    pieces[text.chars[in_shared, CHAR_PIECE], PIECE_MATCH] = 2
    pieces[:, PIECE_MATCH] += np.isin(pieces[:, PIECE_ID], other_ids)
    return pieces

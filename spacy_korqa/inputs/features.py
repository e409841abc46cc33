"""The arrays that a network reads: a row per piece and a row per character."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..text.analysis import Analysis
from .pieces import Ints, Splitter, Template

# Columns of `Window.pieces`.
PIECE_ID, PIECE_TAG, PIECE_SEGMENT, PIECE_MATCH = range(4)
# Columns of `Window.chars`.
CHAR_PIECE, CHAR_ID, CHAR_PLACE, CHAR_TAG = range(4)
CHAR_COLUMNS = 4
CHAR_WORD = -1  # one more, for an encoder with word vectors

_ASCII, _FIRST_SYLLABLE, _SYLLABLES, _HASHED = 128, 0xAC00, 11_172, 2_048
CHAR_IDS = _ASCII + _SYLLABLES + _HASHED
# Places 0 to 3 say whether a character opens its piece and whether it closes it.
SPACE_PLACE, NO_ANSWER_PLACE, PLACES = 4, 5, 6


class Window(NamedTuple):
    """One input to a network, which returns a row of scores per row of `chars`."""

    pieces: Ints
    chars: Ints


@dataclass(frozen=True)
class Encoded:
    """A whole text as rows, from which windows are cut."""

    text: str
    pieces: Ints
    chars: Ints
    bounds: Ints
    sentence_starts: list[int]  # counted in pieces

    def char_range(self, start: int, end: int) -> tuple[int, int]:
        return int(self.bounds[start]), int(self.bounds[end])

    def window(self, start: int, end: int, *, before: Ints, after: Ints) -> Window:
        """The pieces from `start` to `end` between other rows, with their characters."""
        chars = self.chars[slice(*self.char_range(start, end))].copy()
        chars[:, CHAR_PIECE] += len(before) - start
        return Window(np.concatenate([before, self.pieces[start:end], after]), chars)


def encode(analysis: Analysis, piecer: Splitter) -> Encoded:
    ids, bounds = piecer.split(analysis.text)
    text = analysis.text[: bounds[-1]]  # all of it, unless the tokenizer keeps nothing
    points = code_points(text)
    tags = analysis.tag_features[: len(text)]
    owners = np.repeat(np.arange(len(ids)), np.diff(bounds))
    columns = [owners, _char_ids(points), _places(points, owners), tags]
    if piecer.words:
        columns.append(piecer.words.rows(analysis)[: len(text)])
    chars = np.stack(columns, axis=1)
    pieces = special_rows(ids)
    pieces[:, PIECE_TAG] = tags[np.minimum(bounds[:-1], len(text) - 1)]
    sentence_starts = bounds.searchsorted(analysis.sentence_starts).tolist()
    return Encoded(text, pieces, chars, bounds, sentence_starts)


def special_rows(ids: list[int] | Ints) -> Ints:
    """Rows of `Window.pieces` that have only an id."""
    rows = np.zeros((len(ids), 4), dtype=np.int64)
    rows[:, PIECE_ID] = ids
    return rows


def single_window(text: Encoded, start: int, end: int, template: Template) -> Window:
    before, after = special_rows(template.opening), special_rows(template.closing)
    return text.window(start, end, before=before, after=after)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), dtype="<u4").astype(np.int64)


def _char_ids(points: Ints) -> Ints:
    syllable = points - _FIRST_SYLLABLE
    is_syllable = (syllable >= 0) & (syllable < _SYLLABLES)
    beyond_ascii = _ASCII + np.where(is_syllable, syllable, _SYLLABLES + points % _HASHED)
    return np.where(points < _ASCII, np.maximum(points, ord(" ")), beyond_ascii)


def _places(points: Ints, owners: Ints) -> Ints:
    is_space = points <= ord(" ")
    opens, closes = np.ones((2, len(points)), dtype=np.int64)
    opens[1:] = closes[:-1] = (owners[1:] != owners[:-1]) | is_space[1:] | is_space[:-1]
    return np.where(is_space, SPACE_PLACE, 2 * opens + closes)

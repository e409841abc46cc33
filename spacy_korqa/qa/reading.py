"""A question's way through its excerpts: the likeliest windows first, until the reader is sure."""

from typing import NamedTuple

from ..inputs.features import Window
from ..inputs.pairs import Pair
from ..models.arrays import Floats
from .candidates import Candidate, best_spans

# Fixed, so that the number of threads cannot change which windows are read.
_WINDOWS_PER_ROUND = 2


class Place(NamedTuple):
    excerpt: int
    offset: int  # of the window's first character
    window: Window


class Reading:
    def __init__(
        self, pairs: list[tuple[Pair, float]], *, k: int, sure: float, max_windows: int
    ) -> None:
        """Each pair comes with its excerpt's relevance."""
        self._pairs, self._k, self._sure = [pair for pair, _ in pairs], k, sure
        ranked = sorted(
            (-(1 + overlap) * relevance, i, pieces)
            for i, (pair, relevance) in enumerate(pairs)
            for pieces, overlap in pair.overlaps().items()
        )
        self._unread = [(i, pieces) for _, i, pieces in ranked[:max_windows]]
        self.found: list[tuple[Place, Candidate]] = []

    @property
    def is_done(self) -> bool:
        is_sure = any(candidate.score > self._sure for _, candidate in self.found)
        distinct = {(place.excerpt, candidate[:2]) for place, candidate in self.found}
        return (is_sure and len(distinct) >= self._k) or not self._unread

    def next_round(self) -> list[Place]:
        due, self._unread = self._unread[:_WINDOWS_PER_ROUND], self._unread[_WINDOWS_PER_ROUND:]
        return [
            Place(i, self._pairs[i].passage.char_range(*pieces)[0], self._pairs[i].window(*pieces))
            for i, pieces in due
        ]

    def take(self, place: Place, scores: Floats) -> None:
        text = self._pairs[place.excerpt].passage.text
        spans = best_spans(place.window, scores, text=text, offset=place.offset, k=self._k)
        self.found += [(place, candidate) for candidate in spans]

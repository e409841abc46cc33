"""One question's way through its text: the likeliest windows first, until the reader is sure."""

from ..inputs.features import Window
from ..inputs.pairs import Pair
from ..models.arrays import Floats
from .candidates import Candidate, best_distinct, best_spans

# Fixed, so that the number of threads cannot change which windows are read.
_WINDOWS_PER_ROUND = 2


class Reading:
    def __init__(self, pair: Pair, *, k: int, sure: float) -> None:
        self._pair, self._k, self._sure = pair, k, sure
        self._unread = pair.likeliest_first()[::-1]
        self.best: list[Candidate] = []

    @property
    def is_done(self) -> bool:
        is_sure = len(self.best) == self._k and self.best[0].score > self._sure
        return is_sure or not self._unread

    def next_round(self) -> list[tuple[int, Window]]:
        """The windows to score next, each with the offset of its first character."""
        ranges = [self._unread.pop() for _ in self._unread[-_WINDOWS_PER_ROUND:]]
        return [(self._pair.passage.char_range(*r)[0], self._pair.window(*r)) for r in ranges]

    def take(self, offset: int, window: Window, scores: Floats) -> None:
        found = best_spans(window, scores, text=self._pair.passage.text, offset=offset, k=self._k)
        self.best = best_distinct(self.best + found, self._k)

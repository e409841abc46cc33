"""Decide which pieces of a text each window holds."""

from bisect import bisect_right
from collections.abc import Sequence


def plan_windows(
    length: int, sentence_starts: Sequence[int], *, size: int, overlap: int, fill: bool
) -> list[tuple[int, int]]:
    """Cover `length` pieces with windows of at most `size`.

    A window starts with the sentence that the one before could not finish, so a sentence that
    fits a window is read whole. Inside a longer sentence, windows share `overlap` pieces.
    With `fill`, a window also holds as much of the unfinished sentence as fits.
    """
    overlap = min(overlap, size // 2)
    windows = []
    start = 0
    while start + size < length:
        end = start + size
        latest = bisect_right(sentence_starts, end) - 1
        if latest >= 0 and sentence_starts[latest] > start:
            following = sentence_starts[latest]
            windows.append((start, end if fill else following))
        else:
            following = end - overlap
            windows.append((start, end))
        start = following
    if start < length:
        windows.append((start, length))
    return windows

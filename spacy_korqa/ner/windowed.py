"""A text cut into windows for tagging, and their scores joined again."""

import re
from collections.abc import Iterator

import numpy as np

from ..inputs.features import CHAR_PLACE, SPACE_PLACE, encode, single_window
from ..inputs.pieces import Splitter
from ..inputs.windows import plan_windows
from ..models.arrays import Floats
from ..text.analysis import Analysis
from ..text.breaks import BARRIERS, BREAKS, LIST_NUMBER
from .decoding import BEGIN_TAGS, FORBIDDEN, OUTSIDE

# Training data lacks breaks, list numbers, emoji, long URLs and runs of ㅋ, so the model guesses.
_EMOJI = "\u2700-\u27bf\U0001f000-\U0001faff"
_NEVER_AN_ENTITY = re.compile(
    f"[!-~ㄱ-ㅣ]{{64,}}|[{BARRIERS}{_EMOJI}]|(?<![^{BREAKS}]){LIST_NUMBER}"
)


class WindowedText:
    def __init__(self, analysis: Analysis, piecer: Splitter, *, size: int, overlap: int) -> None:
        self.normalized = analysis.normalized
        self._encoded = text = encode(analysis, piecer)
        template = piecer.template
        room = size - len(template.opening + template.closing)
        ranges = plan_windows(
            len(text.pieces), text.sentence_starts, size=room, overlap=overlap, fill=False
        )
        ranges = [pieces for pieces in ranges if range(*text.char_range(*pieces))]
        self.windows = [single_window(text, *pieces, template) for pieces in ranges]
        self.char_ranges = [text.char_range(*pieces) for pieces in ranges]

    def segments(
        self, scores: list[Floats], reserved: list[tuple[int, int]]
    ) -> Iterator[tuple[int, Floats]]:
        """The offset and scores of each run of overlapping windows, with what is illegal ruled out.

        No entity starts on a space, or touches a `reserved` span of the original.
        """
        if not scores:
            return
        joined = np.empty((len(self._encoded.chars), scores[0].shape[1]), dtype=np.float32)
        starts, covered = [], 0
        for (start, end), rows in zip(self.char_ranges, scores, strict=True):
            seam = (start + covered) // 2
            joined[seam:end] = rows[seam - start :]
            if start == covered:
                starts.append(start)
            covered = end
        joined[self._encoded.chars[:, CHAR_PLACE] == SPACE_PLACE, BEGIN_TAGS] = FORBIDDEN
        closed = [match.span() for match in _NEVER_AN_ENTITY.finditer(self._encoded.text)]
        for start, end in closed + [self.normalized.touching(*span) for span in reserved]:
            joined[start:end, OUTSIDE + 1 :] = FORBIDDEN
        yield from zip(starts, np.split(joined, starts[1:]), strict=True)

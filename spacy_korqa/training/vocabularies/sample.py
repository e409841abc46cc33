"""Draw a bounded sample of a corpus, and set part of it aside to measure on."""

import heapq
import zlib
from pathlib import Path
from typing import NamedTuple

from ..raw_text import read_documents

_HELD_OUT_SHARE = 0.05
_TEST_CHARS = 500_000


class Sample(NamedTuple):
    train: list[str]
    test: list[str]


def draw_sample(text: Path, *, chars: int, test: Path | None = None) -> Sample:
    """Paragraphs, about `chars` characters of them to learn from. None is in both parts."""
    if test:
        held_out = _draw(test, _TEST_CHARS)
        drawn = _draw(text, chars)
    else:
        drawn = _draw(text, chars + min(_TEST_CHARS, int(chars * _HELD_OUT_SHARE)))
        room = min(_TEST_CHARS, _HELD_OUT_SHARE * sum(map(len, drawn)))
        held_out = []
        while room > 0 and len(drawn) > 1:
            held_out.append(drawn.pop())
            room -= len(held_out[-1])
    seen = set(drawn)
    return Sample(drawn, [paragraph for paragraph in held_out if paragraph not in seen])


def _draw(path: Path, chars: int) -> list[str]:
    """The documents with the highest checksums, so that the files' order does not matter."""
    kept: list[tuple[int, list[str]]] = []
    total = 0
    for document in read_documents(path):
        heapq.heappush(kept, (zlib.crc32("\n".join(document).encode()), document))
        total += sum(map(len, document))
        while total - (first := sum(map(len, kept[0][1]))) >= chars:
            heapq.heappop(kept)
            total -= first
    return [paragraph for _, document in sorted(kept) for paragraph in document]

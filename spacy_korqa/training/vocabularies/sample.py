"""Draw a bounded sample of a corpus, and set part of it aside to measure on."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...models.vocabulary import frequent_characters
from ..raw_text import describe_unread, highest_ranked, read_documents, read_paragraphs

_HELD_OUT_SHARE = 0.05
_TEST_CHARS = 500_000
_RARE_SHARE = 2e-7


class Sample(NamedTuple):
    train: list[str]
    test: list[str]
    characters: list[str]  # those that are not rare in the whole corpus, commonest first


def draw_sample(text: Path, *, chars: int, test: Path | None = None) -> Sample:
    """Paragraphs, about `chars` characters of them to learn from. None is in both parts."""
    held_out = _draw(read_documents(test), _TEST_CHARS) if test else _hold_out(text)
    excluded = set(held_out)
    counts: Counter[str] = Counter()

    def paragraphs() -> Iterator[list[str]]:
        for paragraph in read_paragraphs(text):
            if paragraph not in excluded:
                counts.update(paragraph)
                yield [paragraph]

    # Single paragraphs of many documents show better which words are common.
    train = _draw(paragraphs(), chars)
    if not train:
        raise ValueError(f"All of {text} is in {test}, which leaves nothing to learn from.")
    if unread := describe_unread(text):
        print(f"{text}: {unread}")
    least = _RARE_SHARE * counts.total()
    common = sorted(char for char in frequent_characters(counts) if counts[char] > least)
    return Sample(train, held_out, sorted(common, key=lambda char: -counts[char]))


def _hold_out(text: Path) -> list[str]:
    """Whole documents, as far as they fit, since a document's paragraphs share their names."""
    drawn = list(dict.fromkeys(_draw(read_documents(text), int(_TEST_CHARS / _HELD_OUT_SHARE))))
    room = min(_TEST_CHARS, _HELD_OUT_SHARE * sum(map(len, drawn)))
    held_out = []
    while room > 0 and len(drawn) > 1:
        held_out.append(drawn.pop())
        room -= len(held_out[-1])
    return held_out


def _draw(documents: Iterable[list[str]], chars: int) -> list[str]:
    """Those with the highest checksums, so that their order does not matter."""
    kept = highest_ranked(
        documents,
        chars,
        rank=lambda document: zlib.crc32("\n".join(document).encode()),
        size=lambda document: sum(map(len, document)),
    )
    return [paragraph for document in kept for paragraph in document]

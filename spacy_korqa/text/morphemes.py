"""Kiwi's analysis, as units that never overlap and are never empty."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kiwipiepy import Kiwi

from .breaks import PARAGRAPH_BREAK, as_spaces
from .tags import TAG_IDS, UNKNOWN_TAG

# Kiwi's time grows faster than its input, so long paragraphs go to it in blocks.
_BLOCK_CHARS = 10_000


@dataclass
class Morpheme:
    """Morphemes that share a character (했 = 하 + 었) are one unit, with all their tags."""

    start: int
    end: int
    tags: list[str]
    lemma: str
    starts_sentence: bool


def find_morphemes(kiwi: Kiwi, text: str, started: Iterator[Any] | None = None) -> list[Morpheme]:
    """Analyse normalised text. `started` may give Kiwi's tokens for its `first_blocks`."""
    morphemes: list[Morpheme] = []
    offset = 0
    for paragraph in text.split(PARAGRAPH_BREAK):
        if paragraph:
            morphemes += _analyse_paragraph(kiwi, as_spaces(paragraph), offset, started)
        offset += len(paragraph) + 1
    return morphemes


def first_blocks(text: str) -> list[str]:
    """Of each paragraph. Where a later block starts depends on the one before."""
    return [as_spaces(each[:_BLOCK_CHARS]) for each in text.split(PARAGRAPH_BREAK) if each]


def _analyse_paragraph(
    kiwi: Kiwi, paragraph: str, offset: int, started: Iterator[Any] | None
) -> Iterator[Morpheme]:
    position, starts_sentence = 0, True
    while position < len(paragraph):
        block = paragraph[position : position + _BLOCK_CHARS]
        tokens = next(started) if started and not position else kiwi.tokenize(block)
        found = _merge(tokens, offset + position)
        if found:
            found[0].starts_sentence = starts_sentence
        position += len(block)
        starts_sentence = False
        if position < len(paragraph) and len(found) > 1:
            # The block's end may cut a sentence or a word: leave that to the next block.
            opening = [i for i, morpheme in enumerate(found) if i and morpheme.starts_sentence]
            cut = opening[-1] if opening else len(found) - 1
            position, starts_sentence = found[cut].start - offset, found[cut].starts_sentence
            del found[cut:]
        yield from found


def _merge(tokens: list[Any], offset: int) -> list[Morpheme]:
    merged: list[Morpheme] = []
    sentence = None
    for token in tokens:
        start, end = offset + token.start, offset + token.end
        if start == end:
            continue
        tag = token.tag.partition("-")[0]  # VV-I is an irregular VV
        if tag not in TAG_IDS:
            tag = UNKNOWN_TAG
        if merged and start < merged[-1].end:
            merged[-1].end = max(end, merged[-1].end)
            merged[-1].tags.append(tag)
        else:
            merged.append(Morpheme(start, end, [tag], token.lemma, token.sent_position != sentence))
            sentence = token.sent_position
    return merged

"""Docs and spans from character offsets."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab


def doc_from_spans(
    vocab: Vocab, text: str, spans: Iterable[tuple[int, int]]
) -> tuple[Doc, list[int]]:
    """Make a token of each ordered span, and of what lies between them besides one space.

    Returns the `Doc` and the index of each span's token.
    """
    words: list[str] = []
    spaces: list[bool] = []
    indices = []

    def add_gap(gap: str) -> None:
        if words and gap.startswith(" "):
            spaces[-1] = True
            gap = gap[1:]
        if gap:
            words.append(gap)
            spaces.append(False)

    position = 0
    for start, end in spans:
        if position < start:
            add_gap(text[position:start])
        indices.append(len(words))
        words.append(text[start:end])
        spaces.append(False)
        position = end
    add_gap(text[position:])
    return Doc(vocab, words=words, spaces=spaces), indices


def covering_span(doc: Doc, start_char: int, end_char: int, **attributes: Any) -> Span:
    span = doc.char_span(start_char, end_char, alignment_mode="expand", **attributes)
    assert span is not None
    return span

"""Lay sections out as the rows that each objective reads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ...inputs.pieces import Ints
from .corpus import Section
from .pieces import Bools, Text, Vocabulary

IS_NEXT, IS_RANDOM = 0, 1  # as BERT's head has them


class Row(NamedTuple):
    """From `second` on, the pieces are the second segment's, or the translation's."""

    ids: Ints
    starts_word: Bools
    second: int
    next_sentence: int = IS_NEXT


def packed_rows(
    sections: list[Section], vocabulary: Vocabulary, length: int, rng: Generator
) -> Iterator[Row]:
    """Full rows, which need no padding, with a separator where a section ends."""
    template = vocabulary.template
    texts = vocabulary.split([section.text for section in sections])
    whole = _join([part for text in texts for part in (template.separator, text)][1:])
    room = length - len(template.opening) - len(template.closing)
    for start in range(0, len(whole.ids), room):
        yield _row([template.opening, whole.cut(start, start + room), template.closing], [])


def sentence_pairs(
    sections: list[Section], vocabulary: Vocabulary, length: int, rng: Generator
) -> Iterator[Row]:
    """Two runs of sentences. In every other row, the second comes from another document."""
    template = vocabulary.template
    texts = vocabulary.split([section.text for section in sections])
    documents = np.array([section.document for section in sections])
    room = length - sum(map(len, vars(template).values()))
    pairs = [(i, *pair) for i, text in enumerate(texts) for pair in _neighbours(text, room)]
    owners = documents[[i for i, _, _ in pairs]]
    if len(set(owners)) < 2:
        return
    lengths = np.array([len(second.ids) for _, _, second in pairs])
    labels = rng.permutation(np.arange(len(pairs)) + rng.integers(2)) % 2
    for (i, first, second), label in zip(pairs, labels, strict=True):
        if label == IS_RANDOM:
            # Another row's second run, of the same length if there is one, so that only the
            # meaning tells the two kinds apart.
            others = np.flatnonzero(owners != documents[i])
            misfit = np.abs(lengths[others] - len(second.ids))
            second = pairs[rng.choice(others[misfit == misfit.min()])][2]
            second = second.cut(0, room - len(first.ids))
        row = _row([template.opening, first, template.separator], [second, template.closing])
        yield row._replace(next_sentence=int(label))


def translation_pairs(
    sections: list[Section], vocabulary: Vocabulary, length: int, rng: Generator
) -> Iterator[Row]:
    """Each side is a whole input of its own. The longer one is cut first."""
    opening, closing = vocabulary.template.opening, vocabulary.template.closing
    room = length - 2 * (len(opening) + len(closing))
    texts = vocabulary.split([section.text for section in sections])
    translations = vocabulary.split([section.translation for section in sections])
    for first, second in zip(texts, translations, strict=True):
        first = first.cut(0, max(room // 2, room - len(second.ids)))
        second = second.cut(0, room - len(first.ids))
        yield _row([opening, first, closing], [opening, second, closing])


def _neighbours(text: Text, room: int) -> Iterator[tuple[Text, Text]]:
    """Runs that meet where a sentence starts, each pair within `room` pieces."""
    used = 0
    for middle in text.sentence_starts[1:]:
        is_last = middle == text.sentence_starts[-1]
        if middle - used >= room // 3 or (is_last and middle > used):
            start = max(used, middle - 2 * room // 3)
            used = start + room
            yield text.cut(start, middle), text.cut(middle, used)


def _row(first: Sequence[Text | list[int]], second: Sequence[Text | list[int]]) -> Row:
    whole = _join([*first, *second])
    return Row(whole.ids, whole.starts_word, len(_join(first).ids))


def _join(parts: Sequence[Text | list[int]]) -> Text:
    ids = [part.ids if isinstance(part, Text) else np.array(part, np.int64) for part in parts]
    starts_word = np.concatenate(
        [part.starts_word if isinstance(part, Text) else np.ones(len(part), bool) for part in parts]
    )
    return Text(np.concatenate(ids), starts_word, np.zeros(0, np.int64))

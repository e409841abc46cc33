"""Count a text's words, whole or in their morphemes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tokenizers import Tokenizer

from ...text.kiwi import shared_kiwi
from ...text.morphemes import find_morphemes

# Groups of morphemes: a name or an answer can end between groups, but hardly inside one.
Word = tuple[tuple[str, ...], ...]

_GRAMMAR_TAGS = ("V", "E", "J", "XSV", "XSA")  # verbs, endings and particles


def count_words(paragraphs: Iterable[str]) -> Counter[str]:
    return Counter(word for paragraph in paragraphs for word in paragraph.split())


def count_analysed_words(paragraphs: Iterable[str]) -> Counter[Word]:
    return Counter(word for paragraph in paragraphs for word in _analysed_words(paragraph))


def spelling(word: Word) -> str:
    return "".join(map("".join, word))


def pre_tokenize(tokenizer: Tokenizer, text: str) -> list[str]:
    """The stretches that the tokenizer's model splits one at a time."""
    text = tokenizer.normalizer.normalize_str(text) if tokenizer.normalizer else text
    if not tokenizer.pre_tokenizer:
        return [text]
    return [stretch for stretch, _ in tokenizer.pre_tokenizer.pre_tokenize_str(text)]


def joins_words(tokenizer: Tokenizer, char: str) -> bool:
    """BERT's tokenizer sets punctuation and Hanja apart, so they need no continuation piece."""
    return len(pre_tokenize(tokenizer, f"a{char}a")) == 1


def _analysed_words(paragraph: str) -> Iterator[Word]:
    morphemes = find_morphemes(shared_kiwi(), paragraph)
    starts = {morpheme.start for morpheme in morphemes}
    inside_groups = {
        right.start
        for left, right in pairwise(morphemes)
        if left.tags[-1].startswith(_GRAMMAR_TAGS) and right.tags[0].startswith(_GRAMMAR_TAGS)
    }
    for match in re.finditer(r"\S+", paragraph):
        start, end = match.span()
        cuts = [start, *(i for i in range(start + 1, end) if i in starts), end]
        groups: list[tuple[str, ...]] = []
        for left, right in pairwise(cuts):
            earlier = groups.pop() if groups and left in inside_groups else ()
            groups.append((*earlier, paragraph[left:right]))
        yield tuple(groups)

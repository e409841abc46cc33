"""Split a text's words into morphemes, and as a tokenizer does."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tokenizers import Tokenizer

from ...text.kiwi import shared_kiwi
from ...text.morphemes import Morpheme, find_morphemes

# Groups of morphemes: a piece may cover a group, but should not reach into the next.
Word = tuple[tuple[str, ...], ...]

# As typed, in ㅋㅋ or ㅠㅠ; then the initials and vowels that NFKC makes of those.
_JAMO_RANGES = ((0x3131, 0x3163), (0x1100, 0x1112), (0x1161, 0x1175))
JAMO = [chr(code) for first, last in _JAMO_RANGES for code in range(first, last + 1)]

_GRAMMAR = ("V", "E", "J", "XSV", "XSA")  # verbs, endings and particles
_DERIVING = ("XSV", "XSA", "XSM")  # 하다, 되다, 히
_NEVER_NAMES = ("NP", "XSN", "MAG", "MAJ", "XSM")  # pronouns, 들, 적, adverbs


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


def analysed_words(paragraph: str, *, strict: bool = True) -> Iterator[Word]:
    """Unless `strict`, a lone common noun is grouped with its particle, an ending with its stop."""
    morphemes = find_morphemes(shared_kiwi(), paragraph)
    starts = {morpheme.start for morpheme in morphemes}
    inside_groups = {
        right.start
        for left, right in pairwise(morphemes)
        if _belong_together(left, right, paragraph, strict)
    }
    for match in re.finditer(r"\S+", paragraph):
        start, end = match.span()
        cuts = [start, *(i for i in range(start + 1, end) if i in starts), end]
        groups: list[tuple[str, ...]] = []
        for left, right in pairwise(cuts):
            earlier = groups.pop() if groups and left in inside_groups else ()
            groups.append((*earlier, paragraph[left:right]))
        yield tuple(groups)


def _belong_together(left: Morpheme, right: Morpheme, paragraph: str, strict: bool) -> bool:
    before, after = left.tags[-1], right.tags[0]
    if after in ("SF", "SP"):
        return not strict and before.startswith(("E", "J"))
    if before == "XPN" or after in _DERIVING:
        return True
    if after == "XSN":
        return before in ("NNG", "XR", "NP")
    if not after.startswith(_GRAMMAR):
        return False
    if before in ("NNG", "NNB"):
        # A noun that continues a word may end a name or an amount: 한빛전자, 5월.
        is_alone = not paragraph[left.start - 1 : left.start].isalnum()
        return is_alone and (before == "NNB" or not strict)
    return before.startswith(_GRAMMAR) or before in _NEVER_NAMES

"""A sentence as spaced words, each with its morphemes, its particle and its place in the text."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from kiwipiepy import Kiwi

from ...text.syllables import NO_FINAL, final_consonant
from .atoms import NAMES, OTHER_NAME, QUOTED, Atom, find_atoms

TOPIC_PARTICLES, SUBJECT_PARTICLES, OBJECT_PARTICLES = ("은", "는"), ("이", "가"), ("을", "를")
_ALTERNATING = (TOPIC_PARTICLES, SUBJECT_PARTICLES, OBJECT_PARTICLES, ("과", "와"))
_ONE_SYLLABLE_PARTICLES = (*TOPIC_PARTICLES, *SUBJECT_PARTICLES, *OBJECT_PARTICLES, "의", "에")
_AFTER_AN_ASIDE = re.compile("([가-힣])([》〉」』”’\"']?\0+)([은는이가을를과와])(?=[ ,])")
_NEVER_ALONE = ("은", "는", "을", "를", "의", "에", "에서", "로", "으로", "와", "과")
_NOMINAL = ("N", "XSN", "SL", "SH", "SN", "SW", "W_")
_PREDICATE = ("V", "XSV", "XSA")
_ASIDE = re.compile(r" ?(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^\[\]]*\]|（[^（）]*）)")
_BULLET = re.compile(r"\s*(?:[-*•·▲△■□○●※①-⑳]|\d\d?[.)] )?\s*")
# What is left of markup, a formula, or a quotation that the sentence's end cut in two.
_DEBRIS = re.compile(r"[()\[\]{}《》〈〉<>「」『』“”‘’\"'=|:;_*#?!▲△…]|\w\.[가-힣]|[가-힣][.,]\w")


class Morph(NamedTuple):
    form: str
    tag: str
    at: int  # in its word


@dataclass(frozen=True)
class Word:
    """`stem` is the word less its particles or copula. A word that we wrote has no offsets."""

    stem: str
    tail: str = ""
    morphs: tuple[Morph, ...] = ()
    label: str = ""  # of the atom that the stem ends with
    comma: bool = False
    glossed: bool = False  # an aside stood between the stem and its particle
    offsets: tuple[int, int] | None = None  # of the stem, in the normalised text

    @property
    def text(self) -> str:
        return self.stem + self.tail

    @property
    def last(self) -> Morph:
        return self.morphs[-1] if self.morphs else Morph("", "", 0)

    @property
    def head(self) -> Morph:
        """The stem's last morpheme."""
        return next((m for m in reversed(self.morphs) if m.at < len(self.stem)), self.last)

    @property
    def is_nominal(self) -> bool:
        return self.head.tag.startswith(_NOMINAL)

    @property
    def is_predicate(self) -> bool:
        return self.has(*_PREDICATE)

    @property
    def is_name(self) -> bool:
        return any(
            m.tag == "NNP" or (m.tag == "SL" and m.form[1:] and not m.form.islower())
            for m in self.morphs
        )

    @property
    def first(self) -> Morph:
        return self.morphs[0] if self.morphs else self.last

    def has(self, *tags: str) -> bool:
        return any(morph.tag.startswith(tags) for morph in self.morphs)


def word_list(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


def spell(words: Iterable[Word]) -> str:
    return " ".join(word.text + "," * word.comma for word in words).rstrip(",")


def without_comma(words: list[Word]) -> list[Word]:
    return [*words[:-1], replace(words[-1], comma=False)] if words else []


def read_words(kiwi: Kiwi, sentence: str, offset: int, entities: list[Atom]) -> list[Word]:
    """The words of the sentence at `offset`, less its asides. Empty, if it is not plain prose."""
    if ")-" in sentence:  # as in "(−1)-곡선", the brackets are no aside
        return []
    masked = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), sentence).rstrip(".! \0")
    masked = _AFTER_AN_ASIDE.sub(_agreeing, masked)
    bullet = _BULLET.match(masked.replace("\0", " "))
    places = [i for i in range(bullet.end() if bullet else 0, len(masked)) if masked[i] != "\0"]
    text = "".join(masked[i] for i in places)
    places = [offset + i for i in places]
    moved = [Atom(bisect_left(places, s), bisect_left(places, e), tag) for s, e, tag in entities]
    atoms = find_atoms(text, [atom for atom in moved if text[atom.start : atom.end].strip()])
    outline = text
    for start, end, _ in atoms:
        outline = outline[:start] + "x" * (end - start) + outline[end:]
    if _DEBRIS.search(outline):
        return []
    morphs = _morphs(kiwi, text, atoms)
    labels = {atom.end: atom.label for atom in atoms}
    words = []
    for match in re.finditer(r"(\S*[^\s,])(,?)", outline):
        start, end = match.span(1)
        inside = [m._replace(at=m.at - start) for m in morphs if start <= m.at < end]
        cut = start + _stem_length(inside, end - start)
        word = Word(text[start:cut], text[cut:end], tuple(inside), labels.get(cut, ""))
        offsets = (places[start], places[cut - 1] + 1)
        glossed = cut < end and places[cut] > offsets[1]
        words.append(replace(word, comma=bool(match[2]), glossed=glossed, offsets=offsets))
    # A particle alone has lost its noun to an aside or to markup.
    return [] if any(word.text in _NEVER_ALONE for word in words) else words


def _agreeing(match: re.Match[str]) -> str:
    """The particle of 앞(광장 일대)를 agreed with the aside, which is gone."""
    syllable, between, particle = match.groups()
    ends_in_vowel = final_consonant(syllable) == NO_FINAL
    pair = next(pair for pair in _ALTERNATING if particle in pair)
    return syllable + between + pair[ends_in_vowel]


def _morphs(kiwi: Kiwi, text: str, atoms: list[Atom]) -> list[Morph]:
    """Kiwi's morphemes, but each atom is one noun."""
    morphs = [
        Morph(text[start:end], "NNP" if label in (*NAMES, OTHER_NAME, QUOTED) else "NNG", start)
        for start, end, label in atoms
    ]
    for token in kiwi.tokenize(text + "."):
        atom = next((a for a in atoms if a.start <= token.start < a.end), None)
        if atom is None:
            morphs.append(Morph(token.form, token.tag, token.start))
        elif rest := text[atom.end : token.end].strip():
            morphs.append(Morph(rest, "JX" if rest in _ONE_SYLLABLE_PARTICLES else "NNG", atom.end))
    return sorted(morphs, key=lambda morph: morph.at)


def _stem_length(morphs: list[Morph], length: int) -> int:
    copula = next((morph.at for morph in morphs if morph.tag == "VCP"), 0)
    is_particle, run = next(groupby(morphs[::-1], lambda m: m.tag.startswith("J")), (False, ()))
    return copula or (is_particle and min(morph.at for morph in run)) or length

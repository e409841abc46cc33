"""The form of a text that Kiwi and the models read, with a map back to the original."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from .breaks import separator_for, settle_line_ends

_ZERO_WIDTH_JOINER = "\u200d"
_UNCOMMON = re.compile("[^ -~가-힣]")
# Most of a text needs no change. Its last letter is left over, since a mark may follow.
_PLAIN = "(?:[!-~가-힣] ?(?=[!-~가-힣]))"
_STRETCH = re.compile(f"(?P<plain>{_PLAIN}++)|(?:(?!{_PLAIN}).)++", re.DOTALL)


@dataclass(frozen=True)
class Normalized:
    """Character `i` of `text` stands for `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]

    def without(self, places: Sequence[int]) -> "Normalized":
        if not places:
            return self
        gone = set(places)
        kept = [i for i in range(len(self.text)) if i not in gone]
        text = "".join(self.text[i] for i in kept)
        return Normalized(text, [self.starts[i] for i in kept], [self.ends[i] for i in kept])

    def touching(self, start: int, end: int) -> tuple[int, int]:
        """The characters that a span of the original touches."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def from_original(self, start: int, end: int) -> tuple[int, int]:
        return self.strip(*self.touching(start, end))

    def strip(self, start: int, end: int) -> tuple[int, int]:
        while start < end and self.text[start].isspace():
            start += 1
        while start < end and self.text[end - 1].isspace():
            end -= 1
        return start, end


def normalize(original: str) -> Normalized:
    """Compose Hangul, drop invisible characters, and reduce whitespace to single separators.

    Combining marks that do not compose stay with their base, so no span can part them.
    """
    if _is_normal(original):
        return Normalized(original, range(len(original)), range(1, len(original) + 1))
    if half := re.search("[\ud800-\udfff]", original):
        raise ValueError(
            f"The text has half of a surrogate pair at character {half.start()}, as an emoji that "
            'was cut in two leaves. text.encode(errors="replace").decode() replaces it.'
        )
    chars: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for stretch in _STRETCH.finditer(original):
        text, offset = stretch[0], stretch.start()
        if stretch["plain"]:
            chars += text
            starts += range(offset, stretch.end())
            ends += range(offset + 1, stretch.end() + 1)
            continue
        for char, start, end in _normalize_slowly(text):
            chars.append(char)
            starts.append(offset + start)
            ends.append(offset + end)
    for edge in (-1, 0):
        if chars and chars[edge].isspace():
            del chars[edge], starts[edge], ends[edge]
    return Normalized(settle_line_ends("".join(chars)), starts, ends)


def _normalize_slowly(text: str) -> Iterator[tuple[str, int, int]]:
    for is_space, run in groupby(_clusters(text), key=lambda c: text[c[0]].isspace()):
        clusters = list(run)
        for start, end in [(clusters[0][0], clusters[-1][1])] if is_space else clusters:
            part = text[start:end]
            char = separator_for(part) if is_space else unicodedata.normalize("NFC", part)[0]
            yield char, start, end


def _is_normal(text: str) -> bool:
    return (
        text.isprintable()
        and "  " not in text
        and text == text.strip()
        and unicodedata.is_normalized("NFC", text)
        and not any(map(_continues_cluster, set(_UNCOMMON.findall(text))))
    )


def _continues_cluster(char: str) -> bool:
    is_vowel_or_final_jamo = "\u1160" <= char <= "\u11ff"
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    is_mark = unicodedata.category(char).startswith("M")
    return is_vowel_or_final_jamo or is_skin_tone or is_mark or char == _ZERO_WIDTH_JOINER


def _clusters(text: str) -> Iterator[tuple[int, int]]:
    """The span of each visible character with its marks, and of each whitespace character."""
    distinct = set(text)
    continuing = set(filter(_continues_cluster, distinct))
    invisible = {c for c in distinct if unicodedata.category(c) in ("Cc", "Cf") and not c.isspace()}
    start = None
    for i, char in enumerate(text):
        if start is not None:
            if char in continuing and not text[start].isspace():
                continue
            yield start, i
        start = None if char in invisible else i
    if start is not None:
        yield start, len(text)

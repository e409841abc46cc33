"""A corpus as a stream of short sections, some of which are held out."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...text.batching import sized_batches
from ..raw_text import highest_ranked, read_documents, read_parallel

_SECTION_CHARS = 2_000
_SAMPLE_CHARS = 2_000_000
_HELD_OUT_SHARE = 0.05
_STOCK_PHRASE_CHARS = 30  # A shorter line, such as a heading, recurs without being a copy.


class Section(NamedTuple):
    """Consecutive lines of one document, or one line and its translation."""

    document: int
    text: str
    translation: str = ""

    @property
    def chars(self) -> int:
        return len(self.text) + len(self.translation)


class Corpus:
    """Reads the text through once, so that a fault anywhere shows before training starts."""

    def __init__(
        self, path: Path, translation: Path | None = None, *, held_out: int, documents: int = 1
    ) -> None:
        """It holds out about `held_out` characters, from at least that many `documents`."""
        self.path, self._translation = path, translation
        self.chars = 0
        sample = _even_sample(self._counting(self._read()), _SAMPLE_CHARS + held_out)
        self.held_out = _first(sample, min(held_out, _HELD_OUT_SHARE * self.chars), documents)
        self._sample = sample[len(self.held_out) :]
        self._banned: set[str] = set()
        self.keep_out(self.held_out)
        if len({section.document for section in self.sample()}) < documents:
            need = "more text" if documents == 1 else "more documents, with empty lines between"
            raise ValueError(f"{path} is too small to hold any text out. It needs {need}.")

    def keep_out(self, sections: Iterable[Section]) -> None:
        """Never train on these, nor on a copy of one of their lines."""
        for section in sections:
            lines = section.text.split("\n")
            self._banned.update(line for line in lines if len(line) > _STOCK_PHRASE_CHARS)
            self._banned.update(filter(None, (section.text, section.translation)))

    def training(self) -> Iterator[Section]:
        return self._allowed(self._read())

    def sample(self) -> list[Section]:
        """Training text from all over the corpus: all of a small one."""
        return list(self._allowed(self._sample))

    def _allowed(self, sections: Iterable[Section]) -> Iterator[Section]:
        for section in sections:
            is_copy = section.text in self._banned or section.translation in self._banned
            lines = [line for line in section.text.split("\n") if line not in self._banned]
            if lines and not is_copy:
                yield section._replace(text="\n".join(lines))

    def _read(self) -> Iterator[Section]:
        if self._translation:
            for number, pair in enumerate(read_parallel(self.path, self._translation)):
                yield Section(number, *pair)
            return
        for number, paragraphs in enumerate(read_documents(self.path)):
            lines = (part for paragraph in paragraphs for part in _cut(paragraph))
            for group in in_groups((Section(number, line) for line in lines), _SECTION_CHARS):
                yield Section(number, "\n".join(line.text for line in group))

    def _counting(self, sections: Iterable[Section]) -> Iterator[Section]:
        for section in sections:
            self.chars += section.chars
            yield section


def in_groups(sections: Iterable[Section], chars: int) -> Iterator[list[Section]]:
    return sized_batches(sections, lambda section: section.chars, total=chars)


def _cut(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > _SECTION_CHARS:
        limit = start + _SECTION_CHARS
        end = paragraph.rfind(" ", start, limit) + 1 or limit
        yield paragraph[start:end].strip()
        start = end
    yield paragraph[start:]


def _even_sample(sections: Iterable[Section], chars: int) -> list[Section]:
    """Those with the lowest hashes, so that every seed and process holds out the same text."""

    def rank(section: Section) -> int:
        return -int.from_bytes(hashlib.blake2b(section.text.encode(), digest_size=8).digest())

    return highest_ranked(sections, chars, rank=rank, size=lambda section: section.chars)[::-1]


def _first(sections: list[Section], chars: float, documents: int) -> list[Section]:
    size, seen = 0, set()
    for count, section in enumerate(sections, start=1):
        size += section.chars
        seen.add(section.document)
        if size >= chars and len(seen) >= documents:
            return sections[:count]
    return sections

"""A text per line, with marks such as `<이름:PS>`."""

import re
from collections.abc import Collection, Iterator

from .log import Fault
from .records import Mark, Record
from .sources import Source

_CAPITAL_END = re.compile(r":([A-Z][A-Z0-9_-]*)>")
_END = re.compile(r": *(?P<label>[^\W\d][\w-]*) *>")
_SIGN = re.compile(rf"{_END.pattern}|:(?P<unclosed>[A-Z][A-Z0-9_]*)|[<>]")


def read_inline(source: Source) -> Iterator[Record]:
    labels = labels_in(source.text)
    for number, line in enumerate(source.lines, start=1):
        if line.strip():
            with source.example(number):
                text, marks = parse_marks(line.strip(), labels)
                source.count("mark-like brackets kept as text", len(_END.findall(text)))
                yield Record(text, number, marks)


def labels_in(text: str) -> set[str]:
    """Where a file has labels in capitals, `<Re:Zero>` and `<사진: 연합뉴스>` are text."""
    return {label.upper() for label in _CAPITAL_END.findall(text) or _END.findall(text)}


def parse_marks(line: str, labels: Collection[str]) -> tuple[str, list[Mark]]:
    """Brackets pair up as they nest, and a pair without a label is text."""
    opened: list[int] = []
    pairs: list[tuple[int, re.Match[str]]] = []
    unclosed: dict[int, str] = {}
    for sign in _SIGN.finditer(line):
        if sign[0] == "<":
            opened.append(sign.start())
        elif sign["unclosed"]:
            if opened and sign["unclosed"] in labels:
                unclosed[opened[-1]] = line[opened[-1] : sign.end()]
        elif (sign["label"] or "").upper() in labels:
            if not opened:
                raise Fault(f"no < opens the mark that ends {line[: sign.end()][-30:]!r}.")
            pairs.append((opened.pop(), sign))
        elif opened:
            opened.pop()
    for start in unclosed.keys() & opened:
        raise Fault(f"no > closes the mark {unclosed[start][-30:]!r}.")

    text, position, marks = "", 0, []
    for start, end in pairs:
        if start < position:
            raise Fault(f"marks overlap in {line[start : end.end()]!r}.")
        text += line[position:start]
        words = line[start + 1 : end.start()]
        marks.append(Mark(len(text), len(text) + len(words), end["label"].upper()))
        text, position = text + words, end.end()
    return text + line[position:], marks

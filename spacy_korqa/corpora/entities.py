"""Check a text's entities, whatever format they came in."""

from collections.abc import Iterable
from itertools import pairwise

from .log import Fault, Log
from .records import Mark


def checked_marks(text: str, marks: Iterable[Mark], log: Log) -> list[Mark]:
    """The marks in order, each once, and with no space at either end."""
    trimmed = [_trimmed(text, mark, log) for mark in marks]
    distinct = sorted({mark[:3]: mark for mark in trimmed}.values())
    log.counts["repeated entities merged"] += len(trimmed) - len(distinct)
    for first, second in pairwise(distinct):
        if second.start < first.end:
            raise Fault(f"{_show(text, first)} overlaps {_show(text, second)}.", second.line)
    return distinct


def _trimmed(text: str, mark: Mark, log: Log) -> Mark:
    if not 0 <= mark.start < mark.end <= len(text):
        raise Fault(
            f"{mark.label} at {mark.start}-{mark.end} is no span of a text "
            f"of {len(text)} characters.",
            mark.line,
        )
    words = text[mark.start : mark.end]
    if words.isspace():
        raise Fault(f"{_show(text, mark)} is only space.", mark.line)
    log.counts["entities trimmed of spaces"] += words != words.strip()
    start = mark.end - len(words.lstrip())
    return mark._replace(start=start, end=start + len(words.strip()))


def _show(text: str, mark: Mark) -> str:
    return f"{text[mark.start : mark.end]!r} ({mark.label}, {mark.start}-{mark.end})"

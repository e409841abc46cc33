"""From a tag per token or character to entities: BIO, IOB1, BIOES, BILOU and Naver's PER_B."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .log import Fault
from .records import Mark

_PREFIXED = re.compile(r"(?P<place>[BIESLUM])[-_](?P<label>\w[\w.-]*)")
_SUFFIXED = re.compile(r"(?P<label>\w[\w.-]*)[-_](?P<place>[BI])")
_PLACES = {"L": "E", "U": "S", "M": "I"}


class Tag(NamedTuple):
    """`place` is one of B, I, E, S and O."""

    place: str
    label: str = ""


class Tagged(NamedTuple):
    start: int
    end: int
    tag: Tag
    line: int


@lru_cache(maxsize=4096)
def parse_tag(cell: str) -> Tag | None:
    cell = cell.strip().upper()
    if cell in ("O", "-"):
        return Tag("O")
    match = _PREFIXED.fullmatch(cell) or _SUFFIXED.fullmatch(cell)
    return Tag(_PLACES.get(match["place"], match["place"]), match["label"]) if match else None


def require_tag(cell: str, line: int) -> Tag:
    if (tag := parse_tag(cell)) is None:
        raise Fault(f"expected a tag such as O, B-PS or I-PS, got {cell[:60]!r}.", line)
    return tag


def marks_from_tags(units: Iterable[Tagged], *, may_start_inside: bool = False) -> list[Mark]:
    """An I that continues nothing starts an entity, but only IOB1 starts a sentence with one."""
    marks: list[Mark] = []
    open_label = None
    for index, (start, end, (place, label), line) in enumerate(units):
        if place in "IE" and index == 0 and not may_start_inside:
            raise Fault(
                f"a sentence starts with {place}-{label}. Is there an empty line inside an entity?",
                line,
            )
        if place in "IE" and label == open_label:
            marks[-1] = marks[-1]._replace(end=end)
        elif place != "O":
            marks.append(Mark(start, end, label, line))
        open_label = label if place in "BI" else None
    return marks

"""Files with a row per token or character, and an empty row between sentences."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from .sources import Source

Rows = list[tuple[int, str]]

# A spreadsheet saves an empty row as its separators.
_BLANK = re.compile(r'(?:[\s,;]|"")*')


def is_blank(line: str) -> bool:
    return _BLANK.fullmatch(line) is not None


def sentences(source: Source, is_comment: Callable[[str], bool]) -> Iterator[Rows]:
    """Each sentence's rows with their line numbers. A comment ends a sentence too."""
    numbered = enumerate(source.lines, start=1)
    for is_gap, rows in groupby(numbered, lambda row: is_blank(row[1]) or is_comment(row[1])):
        if not is_gap:
            yield list(rows)

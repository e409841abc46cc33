"""Files with a row per token or character, and an empty row between sentences."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from .sources import Source

Rows = list[tuple[int, str]]

# A spreadsheet saves an empty row as its separators.
_BLANK = re.compile(r'(?:[\s,;]|"")*')
_HEADER = re.compile(
    r"""\W* (?: \w+ \W+ )? (?: char|token|word|form|글자|음절|토큰|단어|어절 )s? \W (?: .*\W )?
    (?: (?:ner?_?)?tag|label|ner|태그|레이블|라벨 )s? \W*""",
    re.IGNORECASE | re.VERBOSE,
)


def sentences(source: Source, is_comment: Callable[[str], bool]) -> Iterator[Rows]:
    """Each sentence's rows with their line numbers. A comment ends a sentence too."""

    def is_gap(row: tuple[int, str]) -> bool:
        return bool(_BLANK.fullmatch(row[1]) or is_comment(row[1]) or _HEADER.fullmatch(row[1]))

    for gap, rows in groupby(enumerate(source.lines, start=1), is_gap):
        if not gap:
            yield list(rows)

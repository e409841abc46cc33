"""Which whitespace is only a space, and which separates cells, items or paragraphs."""

import re
from itertools import pairwise

# No entity or answer crosses either break. Only a paragraph break always ends a sentence.
ITEM_BREAK, PARAGRAPH_BREAK = "\t", "\n"
BREAKS = ITEM_BREAK + PARAGRAPH_BREAK
# Nor does one cross the bar between the cells of a Markdown table.
BARRIERS = BREAKS + "|"
LIST_NUMBER = r"\d{1,2}[.)](?= (?!\d{1,2}\.))"  # but not the 5. of the date 5. 17.
_LINE_END = "\r"
# A table's row, a bullet, a numbered item, a heading, or a field or speaker before a colon.
_ITEM_START = re.compile(
    rf"[|•▪■□○●◦※▶①-⑳]|(?:[-*·]|#+|{LIST_NUMBER}) |[^\s:]{{1,10}}(?: [^\s:]{{1,10}})? ?: "
)

_NARROWEST_COLUMN = 15
_FULL_LINE = 0.7  # of the column's width, since characters differ in theirs


def separator_for(whitespace: str) -> str:
    """One character for a run. A single line end still needs `settle_line_ends`."""
    line_ends = len(f"x{whitespace}x".splitlines()) - 1
    if line_ends:
        return _LINE_END if line_ends == 1 else PARAGRAPH_BREAK
    return ITEM_BREAK if "\t" in whitespace else " "


def settle_line_ends(text: str) -> str:
    """The end of a full line is a space, as in wrapped prose; of a heading or item, a break."""
    return PARAGRAPH_BREAK.join(map(_settle, text.split(PARAGRAPH_BREAK)))


def as_spaces(text: str) -> str:
    return text.replace(ITEM_BREAK, " ").replace(PARAGRAPH_BREAK, " ")


def _settle(paragraph: str) -> str:
    lines = paragraph.split(_LINE_END)
    parts = lines[:1]
    for i, (line, following) in enumerate(pairwise(lines)):
        width = max(map(len, lines[max(i - 1, 0) : i + 2]))
        needed = len(line) + 1 + len(following.partition(" ")[0])
        is_full = width >= _NARROWEST_COLUMN and needed >= _FULL_LINE * width
        goes_on = is_full and ITEM_BREAK not in line and not _ITEM_START.match(following)
        parts += [" " if goes_on else ITEM_BREAK, following]
    return "".join(parts)

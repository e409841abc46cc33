"""Which whitespace is only a space, and which separates cells, items or paragraphs."""

from itertools import pairwise

# No entity or answer crosses either break. Only a paragraph break always ends a sentence.
ITEM_BREAK, PARAGRAPH_BREAK = "\t", "\n"
BREAKS = ITEM_BREAK + PARAGRAPH_BREAK
_LINE_END = "\r"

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
        parts += [" " if is_full and ITEM_BREAK not in line else ITEM_BREAK, following]
    return "".join(parts)

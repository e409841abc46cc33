"""A PDF page's text. Only places and sizes tell its cells and headings from running prose."""

import ctypes
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from pypdfium2 import PdfPage, raw

_CELL_GAP = 2.0  # in font sizes: more than justifying a line gives
_HEADING_SIZE = 1.15  # of the next line's


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    size: float


def text_of(page: PdfPage) -> str:
    """A tab separates cells, and an empty line separates lines of different sizes."""
    lines = list(filter(None, _lines(page)))
    sizes = [median_high(word.size for word in line for _ in word.text) for line in lines]
    parts = []
    for i, line in enumerate(lines):
        if i:
            smaller, larger = sorted(sizes[i - 1 : i + 1])
            parts.append("\n\n" if larger > _HEADING_SIZE * smaller else "\n")
        parts.append(line[0].text)
        for before, word in pairwise(line):
            parts += ["\t" if word.left - before.right > _CELL_GAP * sizes[i] else " ", word.text]
    # An emoji may come as two halves.
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _lines(page: PdfPage) -> Iterator[list[_Word]]:
    letters, (left, bottom, right, top) = page.get_textpage(), page.get_bbox()
    # One by one, since the places in PDFium's own string do not match those of its boxes.
    codes = (raw.FPDFText_GetUnicode(letters.raw, i) for i in range(letters.count_chars()))
    text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
    matrix = raw.FS_MATRIX()
    for line in re.finditer(r"[^\r\n]+", text):
        words = []
        for word in re.finditer(r"\S+", line[0]):
            start, end = line.start() + word.start(), line.start() + word.end()
            first, last = (letters.get_charbox(i, loose=True) for i in (start, end - 1))
            raw.FPDFText_GetMatrix(letters.raw, start, ctypes.byref(matrix))
            size = abs(raw.FPDFText_GetFontSize(letters.raw, start)) * math.hypot(
                matrix.c, matrix.d
            )
            if any(
                box[2] >= left and box[3] >= bottom and box[0] <= right and box[1] <= top
                for box in (first, last)
            ):  # Else it is cropped away.
                words.append(_Word(word[0], first[0], last[2], size))
        yield words

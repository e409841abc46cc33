"""The KMOU corpus: `## ` lines with a number, a sentence and its marked form, then morphemes.

The marks are read, since the morphemes' tags cannot end an entity inside a morpheme.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath

from .inline import labels_in, parse_marks
from .log import Fault
from .records import Record
from .sources import Source

_PREFIX = "## "


def read_kmou(source: Source) -> Iterator[Record]:
    rows = (row for row in enumerate(source.lines, start=1) if row[1].strip())
    for is_header, group in groupby(rows, lambda row: row[1].startswith(_PREFIX)):
        if not is_header:
            continue
        header = [(number, line.removeprefix(_PREFIX).strip()) for number, line in group]
        for start in range(0, len(header), 3):
            numbers, lines = zip(*header[start : start + 3], strict=True)
            with source.example(numbers[-1]):
                if len(lines) != 3 or not lines[0].isdecimal():
                    raise Fault("expected three ## lines: a number, a sentence and its marks.")
                text, marks = parse_marks(lines[2], labels_in(lines[2]) - labels_in(lines[1]))
                if text.split() != lines[1].split():
                    raise Fault("without its marks, this is not the sentence on the line above.")
                yield Record(text, numbers[-1], marks, article=PurePath(source.name).name)

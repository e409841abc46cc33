"""CoNLL: a token per line with its tag, and a blank line between sentences."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from .log import Fault
from .records import Record
from .rows import Rows, sentences
from .sources import Source
from .tags import Tagged, marks_from_tags, parse_tag, require_tag

_SAMPLE_ROWS = 500
_CELL_GAP = re.compile(r'[\s,;"]+')


class _Cell(NamedTuple):
    token: str
    tag: str
    line: int


class _Layout(NamedTuple):
    separator: str
    width: int
    token: int
    tag: int


def read_conll(source: Source) -> Iterator[Record]:
    blocks = list(sentences(source, _is_comment))
    sample = list(islice((line for rows in blocks for _, line in rows), _SAMPLE_ROWS))
    if sum(map(_is_whole_sentence, sample)) * 2 > len(sample):
        yield from _read_sentence_lines(source, [row for rows in blocks for row in rows])
    elif sample:
        yield from _read_columns(source, blocks, _layout(sample))


def has_tag(line: str) -> bool:
    return any(map(parse_tag, _CELL_GAP.split(line)[1:]))


def _is_comment(line: str) -> bool:
    line = line.lstrip('" ')
    if line.upper().startswith("-DOCSTART-"):
        return True
    # "#" and "#해시태그" are tokens too.
    is_metadata = re.match(r"#+ +(\w+ *[=:]|\S+\t.* .* )", line)
    return line.startswith("#") and bool(is_metadata or not has_tag(line))


def _read_columns(source: Source, blocks: list[Rows], layout: _Layout) -> Iterator[Record]:
    parsed = []
    for rows in blocks:
        with source.example(rows[0][0]):
            parsed.append([_cell(line, number, layout) for number, line in rows])
    is_iob1 = not any(map(_begins_entities, parsed))
    for cells in parsed:
        with source.example(cells[0].line):
            yield _record(cells, may_start_inside=is_iob1)


def _begins_entities(cells: list[_Cell]) -> bool:
    """IOB1 has a B only between two entities of one label."""
    tags = [parse_tag(tag) for tag in ("O", *(cell.tag for cell in cells))]
    return any(a and b and b.place in "BS" and a.label != b.label for a, b in pairwise(tags))


def _is_whole_sentence(line: str) -> bool:
    words, _, tags = (part.split() for part in line.partition("\t"))
    return len(words) > 1 and len(tags) > 1 and all(map(parse_tag, tags))


def _read_sentence_lines(source: Source, rows: Rows) -> Iterator[Record]:
    """Copies of Naver's corpus have a sentence, a tab and its tags on one line."""
    for number, line in rows:
        with source.example(number):
            words, _, tags = (part.split() for part in line.partition("\t"))
            if len(words) != len(tags):
                raise Fault(f"expected a tag for each of {len(words)} words, got {len(tags)}.")
            cells = [_Cell(word, tag, number) for word, tag in zip(words, tags, strict=True)]
            yield _record(cells, may_start_inside=True)


def _record(cells: list[_Cell], *, may_start_inside: bool) -> Record:
    units, start = [], 0
    for token, tag, line in cells:
        units.append(Tagged(start, start + len(token), require_tag(tag, line), line))
        start += len(token) + 1
    marks = marks_from_tags(units, may_start_inside=may_start_inside)
    return Record(" ".join(cell.token for cell in cells), cells[0].line, marks)


def _layout(lines: list[str]) -> _Layout:
    """The tags are the last column that has them, since CoNLL-2003's chunks come before."""
    tables = {separator: [_split(line, separator) for line in lines] for separator in "\t ,;"}
    separator = max(tables, key=lambda s: sum(any(map(parse_tag, r[1:])) for r in tables[s]))
    width = Counter(map(len, tables[separator])).most_common(1)[0][0]
    columns = list(zip(*(row for row in tables[separator] if len(row) == width), strict=True))
    tagged = [
        index
        for index, cells in enumerate(columns[1:], start=1)
        if sum(parse_tag(cell) is not None for cell in cells) * 2 > len(cells)
    ]
    # A column of only "-" may be an unused one.
    tag = max(tagged, key=lambda i: (set(columns[i]) != {"-"}, i), default=max(width - 1, 1))
    is_numbered = tag > 1 and all(cell.isdecimal() or not cell for cell in columns[0])
    return _Layout(separator, max(width, 2), int(is_numbered), tag)


def _cell(line: str, number: int, layout: _Layout) -> _Cell:
    cells = _split(line, layout.separator)
    # Between spaces, a cell too many means a token with a space, which shifts the columns.
    is_shifted = layout.separator == " " and len(cells) != layout.width
    if is_shifted or len(cells) <= layout.tag or not cells[layout.token]:
        raise Fault(
            f"expected {layout.width} columns with a token and its tag, got {line[:60]!r}.", number
        )
    return _Cell(cells[layout.token], cells[layout.tag], number)


def _split(line: str, separator: str) -> list[str]:
    if separator == " " or (separator == "\t" and "\t" not in line):
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        # A quotation mark is a token here, not a spreadsheet's quoting.
        cells = line.split(separator)
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]

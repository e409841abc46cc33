"""KLUE-NER's TSV: a character and its BIO tag per line, and a blank line between sentences."""

import re
import unicodedata
from collections.abc import Iterator

from .log import Fault
from .records import Record
from .rows import Rows, sentences
from .sources import Source
from .tags import Tagged, marks_from_tags, require_tag

# Spreadsheets quote cells, change the separator, and add empty columns.
_ROW = re.compile(
    r"""(?P<quote>"?) (?P<char> (?<=")"" | .[\u1160-\u11ff]* ) (?P=quote) \ *[\t,;\ ]\ *
    "? (?P<tag>[\w.-]+) "? [\s,;]*""",
    re.VERBOSE,
)


def read_klue(source: Source) -> Iterator[Record]:
    for rows in sentences(source, _is_comment):
        with source.example(rows[0][0]):
            yield _record(rows)


def is_character_row(line: str) -> bool:
    return _ROW.fullmatch(line) is not None


def _is_comment(line: str) -> bool:
    return line.startswith(("##", '"##'))


def _record(rows: Rows) -> Record:
    chars, units = [], []
    for index, (number, line) in enumerate(rows):
        row = _ROW.fullmatch(line)
        if row is None:
            raise Fault(
                "expected one character, a tab and a tag such as O, B-PS or I-PS, "
                f"got {line[:60]!r}.",
                number,
            )
        char = row["char"]
        chars.append(char if len(char) == 1 else unicodedata.normalize("NFC", char)[0])
        units.append(Tagged(index, index + 1, require_tag(row["tag"], number), number))
    return Record("".join(chars), rows[0][0], marks_from_tags(units))

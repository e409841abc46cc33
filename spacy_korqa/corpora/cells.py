"""The header and the cells of a CSV or TSV, as people save it."""

import csv
import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

MOST_TITLE_ROWS = 30
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # In a table of one column, a comma is text.
_MOST_CELL_CHARS = 2**24  # which is also as far as an unclosed quote is followed
_NAMES = {
    "passage": "passage context paragraph text document 지문 본문 문단 문맥 단락 문서",
    "question": "question query 질문 문제 질의",
    "answer": "answer answers answertext 답 정답 답변 대답",
    "start": "start answerstart startchar offset 시작 시작위치 정답위치 정답시작 정답시작위치 위치",
    "title": "title article 제목",
}
ROLES = tuple(_NAMES)
_ROLE_BY_NAME = {name: role for role, names in _NAMES.items() for name in names.split()}


class Header(NamedTuple):
    line: int  # its last, if a name holds a line break
    separator: str
    names: list[str]
    is_spaced: bool  # whether a space follows each separator


class Cells(NamedTuple):
    line: int
    cells: list[str]
    raw: str
    fault: str | None = None


def bare_name(name: str) -> str:
    """A column's name without its case, spacing, punctuation and remarks in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFC", name)).lower()


def role_of(name: str) -> str | None:
    return _ROLE_BY_NAME.get(bare_name(name))


def find_header(lines: Sequence[str], is_header: Callable[[list[str]], bool]) -> Header | None:
    """The first row that `is_header` accepts, under the separator that gives it most cells."""
    found = []
    for separator in _SEPARATORS:
        reader = csv.reader(lines[:MOST_TITLE_ROWS], delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for names in filter(is_header, reader):
                is_spaced = f"{separator} " in lines[reader.line_num - 1]
                between = separator if len(names) > 1 else _NO_SEPARATOR
                found.append(Header(reader.line_num, between, names, is_spaced))
    return min(found, key=lambda header: (header.line, -len(header.names)), default=None)


def read_cells(lines: Iterable[str], header: Header) -> Iterator[Cells]:
    """The rows in the lines below `header`, less the empty ones. Lines must keep their ends."""
    csv.field_size_limit(max(csv.field_size_limit(), _MOST_CELL_CHARS))
    unread, again, taken = iter(lines), deque[str](), list[str]()

    def take() -> str:
        taken.append(again.popleft() if again else next(unread))
        return taken[-1]

    line, width = header.line + 1, len(header.names)
    while True:
        taken.clear()
        fault = None
        reader = csv.reader(
            iter(take, None),
            delimiter=header.separator,
            skipinitialspace=header.is_spaced,
            strict=True,
        )
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # An unclosed quote must not take the rows below with it.
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cause = str(error).replace(f"'{_NO_SEPARATOR}'", "a line end")
            cells = []
            fault = f'{cause}. Put a cell that starts with " in quotes, and double its own.'
        if "".join(cells[width:]).strip():
            fault = (
                f"{len(cells)} cells under {width} columns. "
                f"Put a cell that holds {header.separator!r} in quotes."
            )
        if fault or "".join(cells).strip():
            yield Cells(line, cells, "".join(taken).rstrip("\r\n"), fault)
        line += len(taken)

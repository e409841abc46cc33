"""A CSV with a passage, a question and an answer in each row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..inputs.gold import GoldQuestion
from .answers import likeliest_start
from .log import Fault
from .offsets import composed, whole_number
from .records import Record
from .sources import Source

_NAMES = {
    "passage": "passage context paragraph text document 지문 본문 문단 문맥 단락 문서",
    "question": "question query 질문 문제 질의",
    "answer": "answer answers answertext 답 정답 답변 대답",
    "start": "start answerstart startchar offset 시작 시작위치 정답위치 정답시작 정답시작위치 위치",
    "title": "title article 제목",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_REQUIRED = {"passage", "question", "answer"}
_MOST_TITLE_ROWS = 30


class Header(NamedTuple):
    line: int
    separator: str
    roles: list[str | None]


def find_header(source: Source) -> Header | None:
    for number, line in enumerate(islice(source.lines, _MOST_TITLE_ROWS), start=1):
        for separator in ",;\t|":
            if _REQUIRED.issubset(roles := [_role(cell) for cell in line.split(separator)]):
                return Header(number, separator, roles)
    return None


def read_table(source: Source) -> Iterator[Record]:
    header = find_header(source)
    if header is None:
        raise ValueError(
            f"{source.name}: expected a header with the columns passage, question and answer "
            "(or 지문, 질문 and 정답)."
        )
    for role in filter(None, header.roles):
        if header.roles.count(role) > 1:
            raise ValueError(f"{source.name}, line {header.line}: two columns name the {role}.")
    passages: dict[str, tuple[int, str, list[GoldQuestion]]] = {}
    above = ""
    for line, row in _rows(source, header):
        with source.example(line):
            if not row["question"].strip():
                raise Fault("the question is empty.")
            if row["passage"].strip():
                above = row["passage"]
            elif above:
                # A spreadsheet saves a merged cell in its first row only.
                source.count("questions given the passage of the row above")
            else:
                raise Fault("the passage is empty.")
            question = _question(source, above, row)
            first_seen = (line, row["title"].strip(), list[GoldQuestion]())
            passages.setdefault(_clean(above).rstrip(), first_seen)[2].append(question)
    for passage, (line, title, questions) in passages.items():
        yield Record(passage, line, questions=questions, article=title)


def _role(cell: str) -> str | None:
    return _ROLES.get(re.sub(r"\(.*\)|[\W_]", "", composed(cell)).lower())


def _rows(source: Source, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(source.text)))
    lines = islice(io.StringIO(source.text, newline=""), header.line, None)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    names = source.lines[header.line - 1].split(header.separator)
    width = max(index for index, name in enumerate(names, start=1) if name.strip('" '))
    while True:
        line = header.line + reader.line_num + 1
        with source.example(line):
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                raise Fault(
                    f'{error}. Put a cell that starts with " in quotes, and double its own.'
                ) from None
            if "".join(cells[width:]).strip():
                raise Fault(
                    f"{len(cells)} cells under {width} columns. "
                    f"Put a cell that holds {header.separator!r} in quotes."
                )
            if "".join(cells).strip() and not _REQUIRED.issubset(map(_role, cells)):
                named = {
                    role: cell for role, cell in zip(header.roles, cells, strict=False) if role
                }
                yield line, dict.fromkeys(_NAMES, "") | named


def _clean(cell: str) -> str:
    return composed(re.sub("\r\n?", "\n", cell)).lstrip()


def _question(source: Source, cell: str, row: dict[str, str]) -> GoldQuestion:
    passage, question, answer = (_clean(c).rstrip() for c in (cell, row["question"], row["answer"]))
    if not answer:
        source.count("questions with no answer")
        return GoldQuestion(question, ())
    starts = [match.start() for match in re.finditer(f"(?={re.escape(answer)})", passage)]
    if not starts:
        raise Fault(f"the answer {answer!r} is not in the passage.")
    if row["start"].strip():
        given = whole_number(row["start"], "start")
        # It may have been counted before or after the cell's line ends and Hangul were rewritten.
        start = next((s for s in (len(_clean(cell[:given])), given) if s in starts), None)
        if start is None:
            raise Fault(
                f"expected the answer {answer!r} at character {given}, but counted from 0 "
                f"it is at {', '.join(map(str, starts[:5]))}."
            )
    else:
        source.count("answers that occur several times, placed by their question", len(starts) > 1)
        start = likeliest_start(passage, question, starts)
    return GoldQuestion(question, ((start, start + len(answer)),))

"""A CSV with a passage, a question and an answer in each row."""

import io
import re
from collections.abc import Iterator
from itertools import islice

from ..inputs.gold import GoldQuestion
from .answers import likeliest_start
from .cells import ROLES, Header, read_cells, role_of
from .cells import find_header as find_any_header
from .log import Fault
from .offsets import composed, whole_number
from .records import Record
from .sources import Source

_REQUIRED = {"passage", "question", "answer"}


def find_header(source: Source) -> Header | None:
    return find_any_header(source.lines, _is_header)


def read_table(source: Source) -> Iterator[Record]:
    header = find_header(source)
    if header is None:
        raise ValueError(
            f"{source.name}: expected a header with the columns passage, question and answer "
            "(or 지문, 질문 and 정답)."
        )
    roles = list(map(role_of, header.names))
    for role in filter(None, roles):
        if roles.count(role) > 1:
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


def _is_header(cells: list[str]) -> bool:
    return _REQUIRED.issubset(map(role_of, cells))


def _rows(source: Source, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    lines = islice(io.StringIO(source.text, newline=""), header.line, None)
    width = max(index for index, name in enumerate(header.names, start=1) if name.strip())
    header = header._replace(names=header.names[:width], is_spaced=True)
    roles = list(map(role_of, header.names))
    for line, cells, _, fault in read_cells(lines, header):
        with source.example(line):
            if fault:
                raise Fault(fault)
            if not _is_header(cells):
                named = {role: cell for role, cell in zip(roles, cells, strict=False) if role}
                yield line, dict.fromkeys(ROLES, "") | named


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

"""The rows of a CSV or TSV file, as JSON objects of strings."""

import json
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from ..corpora.cells import MOST_TITLE_ROWS, Cells, Header, find_header, read_cells
from ..text.files import split_lines
from .fields import Fields, matching_columns, only_name
from .lines import open_lines, undecodable_row
from .rows import Row

_SHOWN_CHARS = 100


def read_table(path: Path, encoding: str | None, fields: Fields) -> Iterator[Row]:
    with open_lines(path, encoding) as file:
        head = list(islice(file, MOST_TITLE_ROWS))
        header = find_header(head, lambda names: bool(matching_columns(names, fields.text)))
        if header is None:
            if opening := next(filter(str.strip, chain(head, file)), ""):
                if undecodable := undecodable_row(1, opening):
                    raise ValueError(f"{path}: {undecodable.fault}")
                raise ValueError(
                    f"{path} has no column {fields.text!r}; it starts with "
                    f"{opening.strip()[:_SHOWN_CHARS]!r}. Name the texts' column with --column."
                )
            return
        if _is_under_a_full_row(header, head):
            raise ValueError(
                f"{path}: line {header.line} could name the texts' column, but the lines above are "
                "too wide for titles. Name the column with --column, or delete those lines."
            )
        try:
            columns = _column(header, fields.text), _column(header, fields.question)
        except ValueError as error:
            raise ValueError(f"{path}, line {header.line}: {error}") from None
        names = _distinct_names(header.names)
        rows = read_cells(chain(head[header.line :], file), header)
        for line, cells, raw, fault in (each for row in rows for each in _unquoted(row, header)):
            if undecodable := undecodable_row(line, raw):
                yield undecodable
            elif fault:
                yield Row(line, raw, fault)
            elif len(names) == 1 or cells != header.names:  # Joined files repeat their header.
                named = zip_longest(names, header.names, cells[: len(names)])
                values = {name: cell for name, given, cell in named if cell or given}
                yield Row(line, json.dumps(values, ensure_ascii=False), columns=columns)


def _unquoted(row: Cells, header: Header) -> list[Cells]:
    """Most programs write TSV, or one column, with no quoting, so a text may start with a quote."""
    width = len(header.names)
    if header.separator != "\t" and width > 1:
        return [row]
    lines = [
        Cells(number, raw.split(header.separator), raw)
        for number, raw in enumerate(split_lines(row.raw), row.line)
        if raw
    ]
    # A later quote closes it, and the rows between pass for one cell. With two columns they look
    # like a quoted text with tabs, unless they are numbered.
    is_merged = len(lines) > 1 and (
        width > 2 or (width == 2 and all(line.cells[0].isdigit() for line in lines))
    )
    is_whole = all(len(line.cells) == width for line in lines)
    return lines if is_whole and (is_merged or not row.cells) else [row]


def _is_under_a_full_row(header: Header, head: list[str]) -> bool:
    """Then it is likelier a row of data, in which some cell says "text"."""
    width = sum(map(bool, header.names))
    above = read_cells(head[: header.line - 1], header)
    return width > 1 and any(sum(map(bool, row.cells)) >= width for row in above)


def _column(header: Header, wanted: str) -> str:
    return only_name(matching_columns(header.names, wanted), wanted) or wanted


def _distinct_names(given: list[str]) -> list[str]:
    """A name that is empty or taken gets its column's number."""
    names: list[str] = []
    for number, name in enumerate(given, start=1):
        if not name.strip() or name in names:
            name = f"{name.strip() or 'column'}_{number}"
            while name in given:
                name += "_"
        names.append(name)
    return names

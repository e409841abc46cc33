"""A table of strings, shown on a terminal or as Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

SCORE_NAMES = {
    "ents_f": "Entity F1",
    "ents_p": "Precision",
    "ents_r": "Recall",
    "ents_macro_f": "Macro F1",
    "tags_macro_f": "Tag macro F1",
    "answer_em": "EM",
    "answer_f": "F1",
    "answered": "Answered",
    "declined": "Declined",
}
_UNLIMITED_WIDTH = 1000


class Table(NamedTuple):
    """The first `words` columns hold words, and the rest numbers."""

    title: str
    header: list[str]
    rows: list[list[str]]
    words: int = 1

    def to_markdown(self) -> str:
        rule = ["---" if i < self.words else "---:" for i in range(len(self.header))]
        lines = [map(_escape, self.header), rule, *(map(_escape, row) for row in self.rows)]
        return "\n".join([f"**{self.title}**\n", *(f"| {' | '.join(line)} |" for line in lines)])

    def print(self) -> None:
        table = rich.table.Table(box=box.SIMPLE_HEAD, pad_edge=False)
        for i, name in enumerate(self.header):
            table.add_column(name, justify="left" if i < self.words else "right", overflow="fold")
        for row in self.rows:
            table.add_row(*map(Text, row))  # as Text, brackets in a label are not markup
        # In a log or a pipe, rich would fold the table to 80 columns.
        console = Console(width=None if Console().is_terminal else _UNLIMITED_WIDTH)
        console.print(Text(self.title, style="bold"), table)


def percent(score: float, interval: Sequence[float] | None = None, *, sign: str = "") -> str:
    shown = f"{100 * score:{sign}.1f}"
    if interval is None:
        return shown
    return f"{shown} ({percent(interval[0], sign=sign)} to {percent(interval[1], sign=sign)})"


def _escape(cell: str) -> str:
    return re.sub(r"([|<*\\])", r"\\\1", cell).replace("\n", "<br>")

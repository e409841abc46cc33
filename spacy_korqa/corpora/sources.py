"""One file that is being read, and where its faults and counts go."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from spacy.vocab import Vocab

from ..text.files import decode, split_lines
from .finding import data_suffix
from .log import Fault, Log


@dataclass
class Source:
    name: str
    data: bytes
    log: Log
    vocab: Vocab
    # What offsets in JSON count, "chars" or "utf16", where the user says.
    offsets: str | None = None
    # Whether answers were translated apart from their passages, so that their offsets are stale.
    is_translated: bool = False
    # What a place in the file is called in messages.
    unit: str = "line"

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @property
    def suffix(self) -> str:
        return data_suffix(self.name)

    def count(self, what: str, number: int = 1) -> None:
        self.log.counts[what] += number

    @contextmanager
    def example(self, line: int) -> Iterator[None]:
        """A `Fault` in this block is logged and ends it, so that reading goes on with the next."""
        try:
            yield
        except Fault as fault:
            self.log.faults.append(f"{self.name}, {self.unit} {fault.line or line}: {fault}")
            self.count("bad examples left out")

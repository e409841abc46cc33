"""A file's text, and the page that an offset is on."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

# As in pdftotext's output. Pages are part of the text, so they stay with it in a collection.
PAGE_END = "\f"


@dataclass(frozen=True)
class Document:
    text: str
    warnings: tuple[str, ...] = ()  # a line each, where the text differs from what a reader sees

    def page_at(self, offset: int) -> int | None:
        """Counted from 1, or `None` in a text without pages."""
        return bisect_left(self._page_ends, offset) + 1 if self._page_ends else None

    @cached_property
    def _page_ends(self) -> list[int]:
        return [match.start() for match in re.finditer(PAGE_END, self.text)]

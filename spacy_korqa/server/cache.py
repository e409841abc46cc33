"""The texts that were analysed last."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from spacy.tokens import Doc

from ..plain.results import Json


class Analysed(NamedTuple):
    doc: Doc  # never changed again, so threads can share it
    entities: list[Json] | None  # None if only the tokenizer ran


class Cache:
    """The oldest entry goes first, even if it is in use: each keeps its old vocabulary alive."""

    def __init__(self, *, texts: int, chars: int) -> None:
        self._max_texts, self._max_chars = texts, chars
        self._entries: OrderedDict[str, Analysed] = OrderedDict()
        self._lock = threading.Lock()
        self.chars = 0

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, text: str, *, with_entities: bool) -> Analysed | None:
        found = self._entries.get(text)
        return None if found and with_entities and found.entities is None else found

    def put(self, text: str, analysed: Analysed) -> None:
        """The newest text stays, however long it is."""
        with self._lock:
            if self.get(text, with_entities=True):  # Another thread was quicker.
                return
            if self._entries.pop(text, None) is None:
                self.chars += len(text)
            self._entries[text] = analysed
            while len(self) > 1 and (len(self) > self._max_texts or self.chars > self._max_chars):
                self.chars -= len(self._entries.popitem(last=False)[0])

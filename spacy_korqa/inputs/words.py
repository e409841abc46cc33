"""Number a text's morphemes, by their rows in a table of word vectors."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..text.analysis import Analysis

WORDS_FILE = "words.tsv"


class Words:
    """Each word is a form and the id of its tag. Rows count from 1, and 0 is any other word.

    They are kept as text, so a trained model does not depend on Kiwi's own numbers.
    """

    def __init__(self, words: Iterable[tuple[str, int]]) -> None:
        self._rows = {f"{form}\t{tag}": row for row, (form, tag) in enumerate(words, start=1)}

    def rows(self, analysis: Analysis) -> NDArray[np.int64]:
        """Per character, the row of its morpheme."""
        text, tags = analysis.text, analysis.tag_ids.tobytes()
        rows = [0] * len(text)
        for start, end in analysis.morpheme_spans.tolist():
            if row := self._rows.get(f"{text[start:end]}\t{tags[start]}"):
                rows[start:end] = [row] * (end - start)
        return np.array(rows, dtype=np.int64)

    def to_bytes(self) -> bytes:
        return "\n".join(self._rows).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Words":
        lines = (line.split("\t") for line in data.decode().split("\n"))
        return cls((form, int(tag)) for form, tag in lines)

"""What a question returns."""

from dataclasses import dataclass, field
from typing import Literal

from spacy.tokens import Span


@dataclass(frozen=True)
class Answer:
    """`text` is `doc.text[start_char:end_char]`; `span` is the smallest `Span` that covers it."""

    text: str
    start_char: int
    end_char: int
    score: float
    span: Span = field(compare=False, repr=False)
    sent: Span = field(compare=False, repr=False)
    kind: Literal["span", "yes_no"] = "span"
    source: str | int | None = None

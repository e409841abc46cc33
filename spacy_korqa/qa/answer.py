"""What a question returns."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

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

    def to_dict(self) -> dict[str, Any]:
        """All but `span` and `sent`, which neither JSON nor pickle can hold."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}

"""What a question returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, NoReturn

from spacy.tokens import Doc, Span

from ..text.docs import covering_span

Source = str | int


class Sentence(NamedTuple):
    text: str
    start_char: int
    end_char: int


@dataclass(frozen=True)
class Answer:
    """For a span, `text` is `doc.text[start_char:end_char]`. For yes or no, that is evidence."""

    text: str
    start_char: int
    end_char: int
    score: float
    sentence: Sentence = field(compare=False, repr=False)
    # Called late, since a collection has to tokenize a whole document for it.
    get_doc: Callable[[], Doc] = field(compare=False, repr=False)
    kind: Literal["span", "yes_no"] = "span"
    source: Source | None = None
    # Its sentence is about another name or year than the question.
    has_rival: bool = field(default=False, compare=False, repr=False)

    @property
    def span(self) -> Span:
        """The smallest `Span` that covers the offsets."""
        return covering_span(self.get_doc(), self.start_char, self.end_char)

    @property
    def sent(self) -> Span:
        span = self.span
        if span.doc.has_annotation("SENT_START"):
            return span.doc[span[0].sent.start : span[-1].sent.end]
        return covering_span(span.doc, self.sentence.start_char, self.sentence.end_char)

    def __reduce__(self) -> NoReturn:
        raise TypeError("An Answer holds spans of its Doc. Pickle answer.to_dict() instead.")

    def __copy__(self) -> "Answer":
        return self

    def __deepcopy__(self, _: Any) -> "Answer":
        return self

    def to_dict(self) -> dict[str, Any]:
        """The plain fields: neither JSON nor pickle can hold `span` and `sent`."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}

"""What a question returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NoReturn

from spacy.tokens import Doc, Span

from ..text.analysis import Analysis
from ..text.docs import covering_span

Source = str | int


@dataclass(frozen=True)
class Answer:
    """For a span, `text` is `doc.text[start_char:end_char]`. For yes or no, that is evidence."""

    text: str
    start_char: int
    end_char: int
    score: float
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
        analysis = Analysis.from_doc(span.doc, keep=False)
        inside = analysis.normalized.from_original(self.start_char, self.end_char)
        sentences = analysis.normalized.to_original(*analysis.sentences_around(*inside))
        return covering_span(span.doc, *sentences)

    def __reduce__(self) -> NoReturn:
        raise TypeError("An Answer holds spans of its Doc. Pickle answer.to_dict() instead.")

    def __copy__(self) -> "Answer":
        return self

    def __deepcopy__(self, _: Any) -> "Answer":
        return self

    def to_dict(self) -> dict[str, Any]:
        """The plain fields: neither JSON nor pickle can hold `span` and `sent`."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}

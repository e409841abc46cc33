"""What a question returns."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from spacy.tokens import Doc, Span

from ..text.analysis import Analysis
from ..text.docs import covering_span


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


def answer_at(doc: Doc, analysis: Analysis, start: int, end: int, score: float) -> Answer:
    """The answer at a span of the normalised text."""
    start_char, end_char = analysis.normalized.to_original(start, end)
    span = covering_span(doc, start_char, end_char)
    if doc.has_annotation("SENT_START"):
        sent = doc[span[0].sent.start : span[-1].sent.end]
    else:
        sentences = analysis.sentences_around(start, end)
        sent = covering_span(doc, *analysis.normalized.to_original(*sentences))
    text = span.text_with_ws[start_char - span.start_char : end_char - span.start_char]
    return Answer(text, start_char, end_char, score, span, sent)

"""A question, analysed once for retrieval, reading and its type."""

from dataclasses import dataclass

from kiwipiepy import Kiwi

from ..text.analysis import Analysis
from ..text.question_types import Asked, as_question, type_question

MAX_QUESTION_CHARS = 10_000


@dataclass(frozen=True)
class Query:
    analysis: Analysis
    asked: Asked

    @classmethod
    def of(cls, question: str, kiwi: Kiwi) -> "Query":
        if not isinstance(question, str):
            raise TypeError(f"Expected the question as a string, got {type(question).__name__}.")
        if len(question) > MAX_QUESTION_CHARS:
            raise ValueError(
                f"A question may have {MAX_QUESTION_CHARS:,} characters, got {len(question):,}."
            )
        analysis, morphemes = Analysis.with_morphemes(question, kiwi)
        if not analysis.text:
            raise ValueError("The question is empty.")
        asked = type_question(analysis.text, tuple(morphemes))
        if (plain := as_question(analysis.text, asked)) != analysis.text:
            analysis = Analysis.from_text(plain, kiwi)
        return cls(analysis, asked)

"""Results as JSON's types. Offsets count characters of the text, as Python does."""

from typing import Any

from spacy.tokens import Doc

from ..qa.answer import Answer
from ..qa.asking import Question

Json = dict[str, Any]
_DIGITS = 4


def plain_entities(doc: Doc) -> list[Json]:
    """An entity that another component than korqa_ner set has no score."""
    return [
        {
            "text": ent.text,
            "label": ent.label_,
            "start_char": ent.start_char,
            "end_char": ent.end_char,
            "score": _rounded(getattr(ent._, "score", None)),
        }
        for ent in doc.ents
    ]


def plain_answer(answer: Answer | None) -> Json | None:
    if answer is None:
        return None
    return {
        "text": answer.text,
        "kind": answer.kind,
        "start_char": answer.start_char,
        "end_char": answer.end_char,
        "score": _rounded(answer.score),
        "sentence": answer.sentence._asdict(),
    }


def plain_questions(questions: dict[str, list[Question]]) -> list[Json]:
    return [
        {"type": type, "text": question.text, "answer": plain_answer(question.answer)}
        for type, of_type in questions.items()
        for question in of_type
    ]


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(score, _DIGITS)

"""The questions on a reference `Doc`, kept in its user data so that `DocBin` stores them."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc

_KEY = "korqa.questions.v1"


class GoldQuestion(NamedTuple):
    """`answers` are character spans: the first is trained on, and none means "no answer"."""

    text: str
    answers: tuple[tuple[int, int], ...]


def gold_questions(reference: Doc) -> list[GoldQuestion]:
    return [
        GoldQuestion(text, tuple((start, end) for start, end in answers))
        for text, answers in reference.user_data.get(_KEY, ())
    ]


def set_gold_questions(reference: Doc, questions: Iterable[GoldQuestion]) -> None:
    reference.user_data[_KEY] = [tuple(question) for question in questions]

"""KorQuAD 1.0's exact match and F1, which counts characters."""

import string
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

from spacy.training import Example
from spacy.util import registry

from ..inputs.gold import gold_questions
from .answer import Answer

_SCORES = ("answer_em", "answer_f", "answered", "declined")
_QUOTES_AND_BRACKETS = "'\"《》<>〈〉()‘’"
_DROPPED = "".join(set(string.punctuation) - set(_QUOTES_AND_BRACKETS))
_CLEANING = str.maketrans(_QUOTES_AND_BRACKETS, " " * len(_QUOTES_AND_BRACKETS), _DROPPED)


def exact_match(predicted: str, gold: str) -> bool:
    return _words(predicted) == _words(gold)


def character_f1(predicted: str, gold: str) -> float:
    ours, theirs = ("".join(_words(text)) for text in (predicted, gold))
    shared = (Counter(ours) & Counter(theirs)).total()
    return shared and 2 * shared / (len(ours) + len(theirs))


def is_right(predicted: str, accepted: list[str]) -> bool:
    """What a score is the chance of: the answer, if not always with the annotator's edges."""
    return any(character_f1(predicted, gold) >= 0.5 for gold in accepted)


def _words(text: str) -> list[str]:
    return text.lower().translate(_CLEANING).split()


@registry.scorers("korqa.AnswerScorer.v1")
def make_answer_scorer() -> Callable[..., dict[str, Any]]:
    return score_answers


def score_answers(examples: Iterable[Example], *, answerer: Any, **_: Any) -> dict[str, Any]:
    """EM and F1 of the best span, and how often `answer` would give one or decline."""
    columns = score_columns(attempt for example in examples for attempt in ask(example, answerer))
    return {name: fmean(columns[name]) if name in columns else None for name in _SCORES}


class Attempt(NamedTuple):
    """A question, the answers that count as right, and the reader's best span."""

    question: str
    accepted: list[str]
    best: Answer | None
    is_answered: bool

    def scores(self) -> dict[str, float]:
        if not self.accepted:
            return {"declined": float(not self.is_answered)}
        predicted = self.best.text if self.best else ""
        return {
            "answer_em": float(max(exact_match(predicted, gold) for gold in self.accepted)),
            "answer_f": max(character_f1(predicted, gold) for gold in self.accepted),
            "answered": float(self.is_answered),
        }


def ask(example: Example, answerer: Any) -> Iterator[Attempt]:
    questions, text = gold_questions(example.reference), example.reference.text
    asked = [(example.predicted, question.text) for question in questions]
    for question, ranked in zip(questions, answerer.answers_many(asked, k=1), strict=True):
        accepted = [text[start:end] for start, end in question.answers]
        is_answered = answerer.accept(ranked) is not None
        yield Attempt(question.text, accepted, ranked[0] if ranked else None, is_answered)


def score_columns(attempts: Iterable[Attempt]) -> dict[str, list[float]]:
    """Each score's values, over the questions that it applies to."""
    columns: dict[str, list[float]] = {}
    for attempt in attempts:
        for name, value in attempt.scores().items():
            columns.setdefault(name, []).append(value)
    return columns

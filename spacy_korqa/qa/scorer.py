"""KorQuAD 1.0's exact match and F1, which counts characters."""

import string
from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from spacy.training import Example
from spacy.util import registry

from ..inputs.gold import gold_questions

_QUOTES_AND_BRACKETS = "'\"《》<>〈〉()‘’"
_DROPPED = "".join(set(string.punctuation) - set(_QUOTES_AND_BRACKETS))
_CLEANING = str.maketrans(_QUOTES_AND_BRACKETS, " " * len(_QUOTES_AND_BRACKETS), _DROPPED)


def exact_match(predicted: str, gold: str) -> bool:
    return _words(predicted) == _words(gold)


def character_f1(predicted: str, gold: str) -> float:
    ours, theirs = ("".join(_words(text)) for text in (predicted, gold))
    shared = (Counter(ours) & Counter(theirs)).total()
    return shared and 2 * shared / (len(ours) + len(theirs))


def _words(text: str) -> list[str]:
    return text.lower().translate(_CLEANING).split()


@registry.scorers("korqa.AnswerScorer.v1")
def make_answer_scorer() -> Callable[..., dict[str, Any]]:
    return score_answers


def score_answers(examples: Iterable[Example], *, answerer: Any, **_: Any) -> dict[str, Any]:
    """EM and F1 of the best span, and how often `answer` would give one or decline."""
    columns: dict[str, list[float]] = {
        name: [] for name in ("answer_em", "answer_f", "answered", "declined")
    }
    for example in examples:
        questions = gold_questions(example.reference)
        asked = [(example.predicted, question.text) for question in questions]
        text = example.reference.text
        for question, best in zip(questions, answerer.answers_many(asked, k=1), strict=True):
            is_answered = answerer.accept(best) is not None
            if not question.answers:
                columns["declined"].append(not is_answered)
                continue
            predicted = best[0].text if best else ""
            accepted = [text[start:end] for start, end in question.answers]
            columns["answer_em"].append(max(exact_match(predicted, gold) for gold in accepted))
            columns["answer_f"].append(max(character_f1(predicted, gold) for gold in accepted))
            columns["answered"].append(is_answered)
    return {name: fmean(values) if values else None for name, values in columns.items()}

"""The worst mistakes, each with the text around it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..evaluation.mistakes import Mistake
from ..ner.scorer import Mark
from ..qa.scorer import Attempt

_SHOWN = 15
_CONTEXT = 40

# Stretches of text, each with its label, or `None` between the marks.
Excerpt = list[tuple[str, str | None]]


class WrongEntity(NamedTuple):
    gold: Excerpt
    predicted: Excerpt
    confidence: float | None
    times: int


class WrongAnswer(NamedTuple):
    attempt: Attempt
    predicted: Excerpt


def worst_entities(mistakes: list[Mistake]) -> list[WrongEntity]:
    """The most repeated first, then the most confident. A repeated mistake is shown once."""
    repeats = defaultdict(list)
    for mistake in sorted(mistakes, key=lambda each: -(each.confidence or 0)):
        marks = (*mistake.gold, *mistake.predicted)
        repeats[tuple((mistake.text[a:b], label) for a, b, label in marks)].append(mistake)
    worst = []
    for same in sorted(repeats.values(), key=len, reverse=True)[:_SHOWN]:
        _, text, gold, predicted, confidence = same[0]
        sides = (
            list(_excerpt(text, marks, around=gold + predicted)) for marks in (gold, predicted)
        )
        worst.append(WrongEntity(next(sides), next(sides), confidence, len(same)))
    return worst


def worst_answers(attempts: list[Attempt]) -> list[WrongAnswer]:
    """The most confident of the given answers that are not exact."""
    wrong = [
        (attempt, attempt.best)
        for attempt in attempts
        if attempt.best and attempt.is_answered and not attempt.scores().get("answer_em")
    ]
    worst = []
    for attempt, best in sorted(wrong, key=lambda pair: -pair[1].score)[: 2 * _SHOWN]:
        marks = [Mark(best.start_char, best.end_char, "")]
        worst.append(WrongAnswer(attempt, list(_excerpt(best.span.doc.text, marks, around=marks))))
    return worst


def _excerpt(
    text: str, marks: list[Mark], *, around: list[Mark]
) -> Iterator[tuple[str, str | None]]:
    position = max(min(mark.start for mark in around) - _CONTEXT, 0)
    until = max(mark.end for mark in around) + _CONTEXT
    if position:
        yield "…", None
    for start, end, label in marks:
        yield text[position:start], None
        yield text[start:end], label
        position = end
    yield text[position:until] + ("…" if until < len(text) else ""), None

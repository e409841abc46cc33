"""Which windows a labelled question trains on, and their loss."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..inputs.features import Window
from ..inputs.pairs import Pair
from ..models.arrays import Floats, log_softmax

_NO_ANSWER = (0, 0)


class Target(NamedTuple):
    window: Window
    rows: tuple[int, int]  # of the answer's first and last character


def pick_targets(pair: Pair, answer: tuple[int, int] | None, *, distract: bool) -> Iterator[Target]:
    """The likeliest window with the answer and, if `distract`, the likeliest one without it."""
    passage = pair.passage
    ranges = [(pieces, passage.char_range(*pieces)) for pieces in pair.likeliest_first()]
    if answer is None:
        yield from (Target(pair.window(*pieces), _NO_ANSWER) for pieces, _ in ranges[:1])
        return
    start, end = answer
    for pieces, (since, until) in ranges:
        if since <= start < end <= until:
            yield Target(pair.window(*pieces), (1 + start - since, end - since))
            break
    for pieces, (since, until) in ranges if distract else ():
        is_apart = end <= since or until <= start
        if is_apart and passage.text[start:end] not in passage.text[since:until]:
            yield Target(pair.window(*pieces), _NO_ANSWER)
            break


def span_loss(scores: list[Floats], targets: list[Target]) -> tuple[float, list[Floats]]:
    """The mean cross-entropy of the start and the end, and its gradients."""
    loss, gradients = 0.0, []
    scale = 0.5 / len(targets)
    for rows, target in zip(scores, targets, strict=True):
        log_probabilities = log_softmax(rows)
        gradient = np.exp(log_probabilities)
        gradient[target.rows, (0, 1)] -= 1
        loss -= scale * float(log_probabilities[target.rows, (0, 1)].sum())
        gradient *= scale
        gradients.append(gradient)
    return loss, gradients

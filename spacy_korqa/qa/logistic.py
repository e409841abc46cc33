"""Logistic regression over named clues. The clue `bias` is always 1."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

Clues = Mapping[str, float]
_NEWTON_STEPS = 20


def probability(weights: Clues, clues: Clues) -> float:
    logit = sum(weights.get(name, 0.0) * value for name, value in clues.items())
    return 0.5 + 0.5 * math.tanh(logit / 2)  # which cannot overflow


def fit_logistic(
    rows: Sequence[Clues], outcomes: ArrayLike, *, penalty: float, counts: ArrayLike = 1.0
) -> dict[str, float]:
    """Ridge regression by Newton's method. `counts` weighs the rows."""
    names = list(rows[0])
    inputs = np.array([[row[name] for name in names] for row in rows], float)
    ridge = np.diag([1e-3 if name == "bias" else penalty for name in names])
    weights, weighed = np.zeros(len(names)), inputs.T * counts
    for _ in range(_NEWTON_STEPS):
        chance = 0.5 + 0.5 * np.tanh(inputs @ weights / 2)
        curvature = (weighed * chance * (1 - chance)) @ inputs + ridge
        weights += np.linalg.solve(curvature, weighed @ (outcomes - chance) - ridge @ weights)
    return dict(zip(names, weights.round(2).tolist(), strict=True))

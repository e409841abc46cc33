"""Array types and helpers that both runtimes share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# What one more pass through a network costs, in rows of padding.
_PASS_COST = 64


def like_length_groups(lengths: Sequence[int], *, max_rows: int) -> list[list[int]]:
    """Group indices so that little is padded, and no group of several pads to over `max_rows`."""
    groups: list[list[int]] = []
    padding = 0
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    for i in order:
        longest = lengths[groups[-1][0]] if groups else 0
        padding += longest - lengths[i]
        if not groups or padding > _PASS_COST or longest * (len(groups[-1]) + 1) > max_rows:
            groups.append([])
            padding = 0
        groups[-1].append(i)
    return groups


def log_softmax(scores: Floats) -> Floats:
    """Normalise each column."""
    shifted = scores - scores.max(axis=0)
    return shifted - np.log(np.exp(shifted).sum(axis=0))

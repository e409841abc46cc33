"""Choose the pieces to predict, and hide them.

transformers' collator does not serve: by whole word it never keeps or replaces a piece, it takes
touching offsets for one word, and its random pieces may be special ones.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...inputs.pieces import Ints
from .pieces import Bools, Floats, Vocabulary

CHOSEN = 0.15


@dataclass(frozen=True)
class Masking:
    """Of the chosen pieces, a share is `masked`, a share `replaced`, and the rest are kept."""

    vocabulary: Vocabulary
    whole_word: bool = False
    weights: Floats | None = None
    masked: float = 0.8
    replaced: float = 0.1

    def choose(self, ids: Ints, starts_word: Bools, is_text: Bools, rng: Generator) -> Bools:
        """A share of the whole batch, so that short rows add no rounding error."""
        opens = starts_word.copy() if self.whole_word else np.ones_like(starts_word)
        opens[:, 0] = True
        units = np.unique(opens.cumsum().reshape(ids.shape)[is_text], return_inverse=True)[1]
        sizes = np.bincount(units)
        waits = rng.exponential(size=len(sizes))
        if self.weights is not None:
            waits /= np.bincount(units, self.weights[ids[is_text]]) / sizes
        order = waits.argsort()
        is_taken = np.zeros(len(sizes), dtype=bool)
        is_taken[order] = sizes[order].cumsum() - sizes[order] / 2 <= CHOSEN * len(units)
        is_taken[order[:1]] = True
        chosen = np.zeros_like(is_text)
        chosen[is_text] = is_taken[units]
        return chosen

    def hide(self, ids: Ints, chosen: Bools, rng: Generator) -> Ints:
        draws = rng.random(ids.shape)
        hidden = np.where(chosen & (draws < self.masked), self.vocabulary.mask, ids)
        is_replaced = chosen & (draws >= 1 - self.replaced)
        hidden[is_replaced] = rng.choice(self.vocabulary.plain, is_replaced.sum())
        return hidden

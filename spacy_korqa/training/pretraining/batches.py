"""Rows to the tensors of one batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from .masking import Masking
from .pieces import Vocabulary
from .rows import Row


class Batch(NamedTuple):
    """(rows, pieces) each, but for the last two, which have one value a row."""

    originals: Tensor
    inputs: Tensor
    is_present: Tensor  # not padding
    is_text: Tensor  # nor a special piece
    is_target: Tensor
    is_second: Tensor
    corpus: Tensor
    next_sentence: Tensor


@dataclass(frozen=True)
class Collator:
    """Without `masking`, every piece of text is a target."""

    vocabulary: Vocabulary
    masking: Masking | None

    def __call__(self, rows: Sequence[Row], corpora: Sequence[int], rng: Generator) -> Batch:
        lengths = np.array([len(row.ids) for row in rows])
        places = np.arange(lengths.max())
        is_present = places < lengths[:, None]
        is_second = is_present & (places >= np.array([[row.second] for row in rows]))
        ids = np.full(is_present.shape, self.vocabulary.padding, dtype=np.int64)
        ids[is_present] = np.concatenate([row.ids for row in rows])
        is_text = is_present & self.vocabulary.is_plain[ids]
        inputs, is_target = ids, is_text
        if self.masking:
            starts_word = np.ones_like(is_present)
            starts_word[is_present] = np.concatenate([row.starts_word for row in rows])
            is_target = self.masking.choose(ids, starts_word, is_text, rng)
            inputs = self.masking.hide(ids, is_target, rng)
        labels = [row.next_sentence for row in rows]
        arrays = (ids, inputs, is_present, is_text, is_target, is_second, corpora, labels)
        return Batch(*map(torch.as_tensor, arrays))

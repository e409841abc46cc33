"""Batches of texts of like length, which need little padding."""

import random
from collections.abc import Callable, Iterable, Iterator

from spacy.training import Example
from spacy.util import minibatch, registry


@registry.batchers("korqa.LikeLength.v1")
def create_batcher(
    size: int, pool: int = 20
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Sort `pool` batches' worth of examples at a time, and give those batches in random order."""

    def batch(examples: Iterable[Example]) -> Iterator[list[Example]]:
        for pooled in minibatch(examples, size * pool):
            pooled.sort(key=lambda example: example.predicted[:].end_char)
            batches = list(minibatch(pooled, size))
            random.shuffle(batches)
            yield from batches

    return batch

"""Endless shuffled batches, which can start again from a saved place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng

from .batches import Batch, Collator
from .corpus import Corpus, Section, in_groups
from .pieces import Floats
from .rows import Row

LayOut = Callable[[list[Section], Generator], list[Row]]

# Sections are shuffled in a large buffer as text. Only a small group at a time becomes pieces.
_BUFFER_CHARS, _GROUP_CHARS = 25_000_000, 200_000
_SECTION_ORDER, _ROW_ORDER, _BATCH, _STEP = range(4)


@dataclass(frozen=True)
class Shard:
    """One process's part of the text and of the random numbers."""

    seed: int
    process: int = 0
    processes: int = 1

    def rng(self, *purpose: int) -> Generator:
        return default_rng([self.seed, self.process, *purpose])

    def step_seed(self, step: int) -> int:
        return int(self.rng(_STEP, step).integers(2**63))


def corpus_shares(sizes: Sequence[int], temperature: float) -> Floats:
    weights = (np.array(sizes) / max(sizes)) ** (1 / temperature)
    return weights / weights.sum()


class RowStream:
    def __init__(self, corpus: Corpus, lay_out: LayOut, shard: Shard) -> None:
        self._corpus, self._lay_out, self._shard = corpus, lay_out, shard
        self.seek([0, 0, 0])

    def seek(self, place: list[int]) -> None:
        """Go to a pass, a group and a row. The groups before it are read, but not tokenized."""
        self.place = place
        self._rows = self._from(*place)

    def __next__(self) -> Row:
        return next(self._rows)

    def _from(self, epoch: int, first_group: int, first_row: int) -> Iterator[Row]:
        while True:
            is_empty = True
            for number, group in islice(enumerate(self._groups(epoch)), first_group, None):
                rng = self._shard.rng(_ROW_ORDER, epoch, number)
                rows = self._lay_out(group, rng)
                is_empty = is_empty and not rows
                for taken, index in enumerate(rng.permutation(len(rows))[first_row:], first_row):
                    self.place = [epoch, number, taken + 1]
                    yield rows[index]
                first_row = 0
            if is_empty:
                raise ValueError(f"{self._corpus.path} has too little text for every process.")
            epoch, first_group = epoch + 1, 0

    def _groups(self, epoch: int) -> Iterator[list[Section]]:
        shard = self._shard
        rng = shard.rng(_SECTION_ORDER, epoch)
        own = islice(self._corpus.training(), shard.process, None, shard.processes)
        for buffer in in_groups(own, _BUFFER_CHARS):
            yield from in_groups((buffer[i] for i in rng.permutation(len(buffer))), _GROUP_CHARS)
            buffer.clear()  # before the next one fills


class BatchStream:
    """Each row comes from a corpus that is drawn by its share."""

    def __init__(
        self, streams: list[RowStream], shares: Floats, collate: Collator, size: int, shard: Shard
    ) -> None:
        self._streams, self._shares, self._collate = streams, shares, collate
        self._size, self._shard = size, shard
        self._count = 0

    @property
    def place(self) -> dict[str, Any]:
        return {"batches": self._count, "corpora": [stream.place for stream in self._streams]}

    def seek(self, place: dict[str, Any]) -> None:
        self._count = place["batches"]
        for stream, own in zip(self._streams, place["corpora"], strict=True):
            stream.seek(own)

    def __iter__(self) -> Iterator[Batch]:
        while True:
            rng = self._shard.rng(_BATCH, self._count)
            corpora = rng.choice(len(self._streams), self._size, p=self._shares).tolist()
            self._count += 1
            yield self._collate([next(self._streams[i]) for i in corpora], corpora, rng)

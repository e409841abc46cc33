"""What there is to annotate, cut into batches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..text.batching import sized_batches
from .fields import Fields
from .rows import Row
from .shards import Shard, check_shard, find_shards

BATCH_ROWS = 1000
# Several of the recognizer's own batches, so that it can overlap them.
_BATCH_CHARS = 300_000


class Position(NamedTuple):
    shard: int = 0
    rows: int = 0  # of that shard, that are done


class Batch(NamedTuple):
    shard: int
    rows: list[Row]


@dataclass(frozen=True)
class Job:
    shards: list[Shard]
    output: Path
    fields: Fields
    encoding: str | None
    batch_rows: int

    def with_absolute_paths(self) -> "Job":
        shards = [shard._replace(path=shard.path.absolute()) for shard in self.shards]
        return replace(self, shards=shards, output=self.output.absolute())

    def batches(self, start: Position) -> Iterator[Batch]:
        for index, shard in islice(enumerate(self.shards), start.shard, None):
            done = start.rows if index == start.shard else 0
            left = islice(shard.rows(self.fields, self.encoding), done, None)
            for rows in sized_batches(
                left, lambda row: len(row.source), total=_BATCH_CHARS, count=self.batch_rows
            ):
                yield Batch(index, rows)


def plan_job(
    source: Path,
    output: Path,
    fields: Fields = Fields(),  # noqa: B008 (it is frozen)
    *,
    encoding: str | None = None,
    batch_rows: int = BATCH_ROWS,
) -> Job:
    """Check what can be checked with no pipeline, and write nothing."""
    if output.exists() and source.exists() and output.samefile(source):
        raise ValueError(f"{output} is the input itself. Give the output another name.")
    shards = find_shards(source, output)
    if not output.parent.is_dir():
        raise ValueError(f"The folder {output.parent} does not exist.")
    for shard in shards:
        check_shard(shard, fields, encoding)
    return Job(shards, output, fields, encoding, batch_rows)

"""Cut a stream into batches that are bounded by their size, and not only by their count."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def sized_batches(
    items: Iterable[_Item], size: Callable[[_Item], int], *, total: int, count: int | None = None
) -> Iterator[list[_Item]]:
    """A batch ends with the item that brings it to `total` in size, or to `count` items."""
    batch: list[_Item] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size(item)
        if len(batch) == count or filled >= total:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch

"""A bounded queue, whose threads take whatever is waiting as one batch."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Generic, TypeVar

from .errors import overloaded
from .limits import Limits

Item = TypeVar("Item")
Result = TypeVar("Result")
_SECONDS_TO_GATHER = 0.01


@dataclass(eq=False)
class _Job(Generic[Item, Result]):
    item: Item
    chars: int
    future: Future[Result] = field(default_factory=Future)


class Lane(Generic[Item, Result]):
    """A lone item starts at once. With two threads, one prepares while the other's network runs."""

    def __init__(
        self,
        work: Callable[[list[Item]], list[Result]],
        limits: Limits,
        *,
        threads: int = 1,
        batch_size: int = 1,
    ) -> None:
        self._work, self._limits, self._batch_size = work, limits, batch_size
        self._waiting: list[_Job[Item, Result]] = []
        self._lock = threading.Condition()
        self._threads, self._running = threads, 0
        self._pool, self._idle_threads = ThreadPoolExecutor(threads, "korqa-lane"), threads

    def __len__(self) -> int:
        return len(self._waiting)

    async def run(self, item: Item, *, chars: int = 0) -> Result:
        """If this is cancelled while the item still waits, its work is never done."""
        job: _Job[Item, Result] = _Job(item, chars)
        self._add(job)
        try:
            return await asyncio.wrap_future(job.future)
        except asyncio.CancelledError:
            with self._lock, suppress(ValueError):
                self._waiting.remove(job)
            raise

    def _add(self, job: _Job[Item, Result]) -> None:
        with self._lock:
            chars = sum(each.chars for each in self._waiting)
            if len(self) >= self._limits.waiting or chars >= self._limits.waiting_chars:
                raise overloaded()
            self._waiting.append(job)
            self._lock.notify()
            if self._idle_threads:
                self._idle_threads -= 1
                self._pool.submit(self._drain)

    def _drain(self) -> None:
        while batch := self._take():
            if wanted := [job for job in batch if job.future.set_running_or_notify_cancel()]:
                self._finish(wanted)
            self._gather(after=len(batch))

    def _gather(self, *, after: int) -> None:
        """While another thread is busy, give the clients just answered a moment to come back.

        Else steady clients fall into one more group than there are threads, so smaller batches.
        """
        with self._lock:
            share = min((self._running + len(self)) // self._threads, self._batch_size)
            self._running -= after
            self._lock.notify()
            self._lock.wait_for(lambda: len(self) >= share or not self._running, _SECONDS_TO_GATHER)

    def _take(self) -> list[_Job[Item, Result]]:
        with self._lock:
            totals = accumulate(job.chars for job in self._waiting[: self._batch_size])
            batch = self._waiting[: sum(total <= self._limits.short_chars for total in totals) or 1]
            del self._waiting[: len(batch)]
            self._running += len(batch)
            self._idle_threads += not batch
            return batch

    def _finish(self, batch: list[_Job[Item, Result]]) -> None:
        try:
            done = list(zip(batch, self._work([job.item for job in batch]), strict=True))
        except BaseException as error:  # A panic in Rust is no Exception, and would end the thread.
            if len(batch) == 1:
                fault = error if isinstance(error, Exception) else RuntimeError()
                batch[0].future.set_exception(fault)
            else:
                for job in batch:  # so that only the item at fault fails
                    self._finish([job])
        else:
            for job, result in done:
                job.future.set_result(result)

"""Progress on standard error: a bar on a terminal, and a line a minute in a pipe."""

import sys
import threading
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING

from .escaping import escaped

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 60.0


class Meter:
    """Shows inside `with`, which may be entered again. Print results outside it."""

    def __init__(self, work: str = "", total: int | None = None) -> None:
        self._work, self._total, self._done = work, total, 0
        self._due = time.monotonic() + _SECONDS_BETWEEN_LINES
        self._bar = _new_bar(work, total) if sys.stderr.isatty() else None
        self._showing = ExitStack()

    def __enter__(self) -> "Meter":
        if self._bar is not None:
            self._showing.enter_context(self._bar)
            return self
        # A thread, since one long text is a single call.
        stop = threading.Event()
        thread = threading.Thread(target=self._write_lines, args=[stop], daemon=True)
        thread.start()
        self._showing.callback(thread.join)
        self._showing.callback(stop.set)
        return self

    def __exit__(self, *_: object) -> None:
        self._showing.close()

    def update(self, work: str | None = None, *, advance: int = 0) -> None:
        self._work, self._done = work or self._work, self._done + advance
        if self._bar is not None:
            [task] = self._bar.task_ids
            self._bar.update(task, description=escaped(self._work), completed=self._done)

    def say(self, message: str) -> None:
        """A line that stays."""
        if self._bar is not None:
            self._bar.console.out(escaped(message), highlight=False)
        else:
            sys.stderr.write(f"{escaped(message)}\n")

    def _write_lines(self, stop: threading.Event) -> None:
        while time.monotonic() >= self._due or not stop.wait(self._due - time.monotonic()):
            self._due = time.monotonic() + _SECONDS_BETWEEN_LINES
            self.say(f"{self._work}, {self._done / self._total:.0%}" if self._total else self._work)


def _new_bar(work: str, total: int | None) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(escaped(work), total=total)
    return bar

"""Progress and bad rows on standard error: live on a terminal, and sparse in a pipe."""

import time

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

_SECONDS_BETWEEN_LINES = 60


class Display:
    def __init__(self, rows_before: int) -> None:
        self._console = Console(stderr=True)
        self._live = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}"),
            TimeElapsedColumn(),
            console=self._console,
            transient=True,
        )
        self._task = self._live.add_task(f"{rows_before:,} rows", total=None)
        self._rows_before = rows_before
        self._started = self._printed = time.monotonic()

    def __enter__(self) -> "Display":
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._live.stop()

    def say(self, message: str) -> None:
        self._console.out(message, highlight=False)

    def update(self, rows: int, shard: int, shards: int) -> None:
        now = time.monotonic()
        rate = (rows - self._rows_before) / max(now - self._started, 1e-3)
        status = f"{rows:,} rows, {rate:,.0f} a second"
        if shards > 1:
            status += f", file {shard + 1:,} of {shards:,}"
        self._live.update(self._task, description=status)
        if not self._console.is_terminal and now - self._printed >= _SECONDS_BETWEEN_LINES:
            self._printed = now
            self.say(status)

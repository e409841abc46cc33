"""Progress on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .display import escaped


@contextmanager
def progress(work: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Gives a function that counts work as done. The bar is gone afterwards: print results then."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escaped(work), total=total)
        yield lambda done: bar.advance(task, done)

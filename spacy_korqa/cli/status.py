"""How a command that reads texts ends. As with grep: 0 found, 1 nothing found, 2 trouble."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import typer

from ..extras import MissingExtraError
from .display import print_message

FOUND, NOTHING_FOUND, TROUBLE = 0, 1, 2
_CLOSED_PIPE = 141  # what a shell reports for SIGPIPE
USERS_ERRORS = (ValueError, OSError, MissingExtraError)


@dataclass
class Outcome:
    has_found: bool = False
    has_trouble: bool = False

    def report(self, trouble: str) -> None:
        self.has_trouble = True
        print_message(trouble)


@contextmanager
def stopping_at_trouble() -> Iterator[None]:
    try:
        yield
    except USERS_ERRORS as error:
        print_message(" ".join(str(error).splitlines()))
        raise typer.Exit(TROUBLE) from None


@contextmanager
def exit_status() -> Iterator[Outcome]:
    outcome = Outcome()
    with stopping_at_trouble():
        try:
            yield outcome
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(_CLOSED_PIPE) from None
        except KeyboardInterrupt:
            # An ordinary exit would first wait for every window that the model has queued.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.raise_signal(signal.SIGINT)
    found = FOUND if outcome.has_found else NOTHING_FOUND
    raise typer.Exit(TROUBLE if outcome.has_trouble else found)

"""The `korqa` command. Each subcommand imports what it needs, so `--help` is quick."""

import io
import sys

import typer

from ..plain.escaping import escaped
from . import batch, data, models, pretraining, reading, results, serving, vocabularies
from .status import USERS_ERRORS

app = typer.Typer(
    help="Korean entities and answers for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (reading, batch, serving, data, models, results, vocabularies, pretraining):
    app.add_typer(commands.app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A pipe gets UTF-8 in any locale, and a terminal what it can show.
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        app()
    except USERS_ERRORS as error:
        sys.exit("\n".join(map(escaped, f"korqa: {error}".expandtabs().split("\n"))))

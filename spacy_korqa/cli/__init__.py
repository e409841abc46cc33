"""The `korqa` command. Each subcommand imports what it needs, so `--help` is quick."""

import sys

import typer

from ..extras import MissingExtraError
from . import batch, data, models, pretraining, reading, results, serving, vocabularies

app = typer.Typer(
    help="Korean entities and answers for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (reading, batch, serving, data, models, results, vocabularies, pretraining):
    app.add_typer(commands.app)


def main() -> None:
    try:
        app()
    except (ValueError, OSError, MissingExtraError) as error:
        sys.exit(f"korqa: {error}")

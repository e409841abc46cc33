"""The `korqa` command. Each subcommand imports what it needs, so `--help` is quick."""

import sys

import typer

from ..extras import MissingExtraError
from . import data, models, results

app = typer.Typer(
    help="Korean entities and answers for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(data.app)
app.add_typer(models.app)
app.add_typer(results.app)


def main() -> None:
    try:
        app()
    except (ValueError, OSError, MissingExtraError) as error:
        sys.exit(f"korqa: {error}")

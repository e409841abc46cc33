"""Commands that learn and adapt vocabularies."""

import typer

app = typer.Typer()

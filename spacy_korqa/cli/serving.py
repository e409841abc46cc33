"""The command that starts the server."""

import typer

app = typer.Typer()

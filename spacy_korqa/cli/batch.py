"""The command that annotates files of rows."""

import typer

app = typer.Typer()

"""The command that pretrains an encoder."""

import typer

app = typer.Typer()

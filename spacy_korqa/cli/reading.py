"""Commands that read texts: entities, answers, questions and collections."""

import typer

app = typer.Typer()

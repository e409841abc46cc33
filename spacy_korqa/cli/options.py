"""Options that several commands share."""

from typing import Annotated

import typer

DEFAULT_MODEL = "ko_korqa"

Model = Annotated[str, typer.Option("--model", "-m", help="A pipeline's name or folder.")]
Encoding = Annotated[
    str | None, typer.Option(help="Of text files; else UTF-8, UTF-16 or CP949 is detected.")
]

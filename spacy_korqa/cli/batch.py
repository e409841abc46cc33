"""The command that annotates files of rows."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..extras import require_extra
from .options import DEFAULT_MODEL, Encoding, Model
from .status import stopping_at_trouble

app = typer.Typer()

_BAD_ROWS_STATUS = 3
_ADDRESS = re.compile(r"auto|local|\w+://.*|[^-].*:\d+")


class _OptionalAddress(TyperCommand):
    """Typer has no options whose value may be left out."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            "--ray=local" if arg == "--ray" and not _ADDRESS.fullmatch(following) else arg
            for arg, following in zip(args, [*args[1:], ""], strict=False)
        ]
        return super().parse_args(ctx, filled)


@app.command(cls=_OptionalAddress)
@stopping_at_trouble()
def annotate(
    source: Annotated[
        Path, typer.Argument(metavar="IN", help="A JSONL, CSV, TSV or Parquet file, or a folder.")
    ],
    output: Annotated[
        Path, typer.Argument(metavar="OUT", help="A new .jsonl or .parquet file, or folder.")
    ],
    column: Annotated[str, typer.Option(help="The field or column of the texts.")] = "text",
    question_column: Annotated[str, typer.Option(help="That of the questions.")] = "question",
    field: Annotated[str, typer.Option(help="The field to add to each row.")] = "korqa",
    model: Model = DEFAULT_MODEL,
    encoding: Encoding = None,
    batch_size: Annotated[
        int, typer.Option(min=1, help="The most rows between two records of progress.")
    ] = 1000,
    ray: Annotated[
        str | None,
        typer.Option(metavar="[ADDRESS]", help="Run on Ray: a local one, auto, or HOST:PORT."),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Ray's actors; by default, one for each core.")
    ] = None,
) -> None:
    """Add entities to each row, and an answer where it has a question. Run it again to resume.

    The exit status is 3 if some rows were bad. They are kept, with their errors.
    """
    from ..batch.fields import Fields
    from ..batch.job import plan_job

    if ray is not None:
        require_extra("ray")
    elif workers:
        raise ValueError("--workers needs --ray. One process uses every core by itself.")
    fields = Fields(column, question_column, field)
    job = plan_job(source, output, fields, encoding=encoding, batch_rows=batch_size)

    from ..batch.annotating import annotate_here
    from ..batch.cluster import annotate_on_ray
    from ..batch.running import run_job
    from ..plain.loading import load_pipeline

    on_ray = partial(annotate_on_ray, address=ray or "local", workers=workers)
    try:
        bad_rows = run_job(load_pipeline(model), job, annotate_here if ray is None else on_ray)
    except KeyboardInterrupt:
        typer.echo("Stopped. The same command resumes.", err=True)
        raise
    if bad_rows:
        raise typer.Exit(_BAD_ROWS_STATUS)

"""Commands that fetch and convert corpora."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def fetch(
    into: Annotated[Path, typer.Argument(help="The folder for the assets.")],
    local: Annotated[str, typer.Option(help="Take them from this folder, not the web.")] = "",
    project: Annotated[Path, typer.Option(help="The folder of project.yml.")] = Path(),
) -> None:
    """Fetch a project's assets, and stop at one that is missing or broken."""
    from ..training.assets import fetch_assets

    for path in fetch_assets(project, into, local=Path(local) if local else None):
        print(path)


@app.command()
def convert(
    source: Annotated[
        Path, typer.Argument(help="KLUE-NER's .tsv or SQuAD's .json, maybe gzipped.")
    ],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    dev: Annotated[Path | None, typer.Option(help="Hold some articles out, in this file.")] = None,
    dev_share: Annotated[float, typer.Option(min=0, max=1, help="The share to hold out.")] = 0.1,
    trim_particles: Annotated[
        bool, typer.Option("--trim-particles", help="Cut particles off the ends of answers.")
    ] = False,
    exclude: Annotated[
        Path | None, typer.Option(help="Leave out the texts that this test corpus has too.")
    ] = None,
) -> None:
    """Turn a labelled corpus into the file that training reads."""
    from ..corpora import convert

    written = convert.convert(
        source, output, dev=dev, dev_share=dev_share, trim_particles=trim_particles, exclude=exclude
    )
    for path, counts in written.items():
        print(f"{path}: " + ", ".join(f"{n} {name}" for name, n in counts.items() if n))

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
    source: Annotated[Path, typer.Argument(help="A labelled file, folder, .zip or .tar.gz.")],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    format: Annotated[
        str | None,
        typer.Option(help="klue, kmou, inline, conll, spans, docbin, squad or csv; else detected."),
    ] = None,
    offsets: Annotated[
        str | None, typer.Option(help="What offsets in JSON count: chars, or JavaScript's utf16.")
    ] = None,
    dev: Annotated[Path | None, typer.Option(help="Hold some articles out, in this file.")] = None,
    dev_share: Annotated[
        float | None, typer.Option(min=0, max=1, help="The share to hold out; 0.1 by default.")
    ] = None,
    dev_match: Annotated[
        str | None, typer.Option(help="Hold out the articles whose name has this regex.")
    ] = None,
    exclude: Annotated[
        Path | None, typer.Option(help="Leave out the texts that this test corpus has too.")
    ] = None,
    rename: Annotated[
        list[str] | None, typer.Option(help="Rename labels, as in 'PER=PS,OG*=OG'.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help="Keep just these labels: A,B.")] = None,
    labels: Annotated[
        list[str] | None, typer.Option(help="Any label besides these is a fault: A,B.")
    ] = None,
    trim_particles: Annotated[
        bool, typer.Option("--trim-particles", help="Cut particles off the ends of answers.")
    ] = False,
    translated: Annotated[
        bool, typer.Option("--translated", help="Find a translated SQuAD file's answers again.")
    ] = False,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Leave out and count the examples with a fault.")
    ] = False,
) -> None:
    """Turn a labelled corpus into the file that training reads."""
    from ..corpora import convert
    from ..corpora.labels import LabelRules
    from ..corpora.log import Log, describe

    log = Log(skip_bad=skip_bad)
    written = convert.convert(
        source,
        output,
        dev=dev,
        dev_share=dev_share,
        dev_match=dev_match,
        exclude=exclude,
        format=format,
        offsets=offsets,
        rules=LabelRules.parse(rename=rename or (), only=only or (), allowed=labels or ()),
        trim_particles=trim_particles,
        translated=translated,
        log=log,
    )
    if log.faults:
        typer.echo(log.list_faults(), err=True)
    print(f"{source}: files by format: {describe(log.formats)}")
    for name, count in (+log.counts).items():
        print(f"  {count} {name}")
    if log.labels:
        print(f"  {len(log.labels)} labels: {describe(dict(log.labels.most_common()))}")
    for path, counts in written.items():
        print(f"{path}: {describe(counts)}")

"""Commands that train, prune and export pipelines."""

from pathlib import Path
from typing import Annotated

import typer

from ..extras import require_extra

app = typer.Typer()
_TAKES_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}


@app.command(context_settings=_TAKES_OVERRIDES)
def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The run's folder.")],
    gpu_id: Annotated[int, typer.Option("--gpu-id", "-g", help="-1 for the CPU.")] = -1,
    code: Annotated[Path | None, typer.Option("--code", "-c", help="Python to import.")] = None,
    save_every: Annotated[float, typer.Option(help="Seconds between checkpoints.")] = 300,
    cache: Annotated[
        Path | None, typer.Option(dir_okay=False, help="A file for a frozen encoder's vectors.")
    ] = None,
) -> None:
    """Train like `spacy train`, with its overrides. Run it again to resume."""
    require_extra("train")
    from spacy.cli._util import (
        import_code,
        parse_config_overrides,
        setup_gpu,
        show_validation_error,
    )
    from spacy.util import load_config

    from ..training import loop, settings

    import_code(code)
    setup_gpu(gpu_id)
    with show_validation_error(config):
        overrides = parse_config_overrides(context.args)
        settings.check_overrides(load_config(config), overrides)
        loaded = load_config(config, overrides=overrides)
        loop.train(loaded, output, gpu_id=gpu_id, save_every=save_every, cache=cache)


@app.command("import")
def import_checkpoint(
    checkpoint: Annotated[str, typer.Argument(help="A Hugging Face model's name or folder.")],
    output: Annotated[Path, typer.Argument(help="The pipeline's folder.")],
    tags: Annotated[str, typer.Option(help="Name its outputs, as in O,B-PER,I-PER.")] = "",
) -> None:
    """Make a pipeline of a checkpoint for question answering or token classification."""
    require_extra("train")
    from ..training import importing

    names = [tag.strip() for tag in tags.split(",")] if tags else None
    component = importing.import_checkpoint(checkpoint, output, tags=names)
    print(f"Saved a pipeline with {component} to {output}")


@app.command()
def calibrate(
    model: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    corpus: Annotated[
        Path, typer.Argument(exists=True, help="Questions that it did not train on.")
    ],
    answered: Annotated[
        float, typer.Option(min=0, max=1, help="The share of them that the threshold lets through.")
    ] = 0.85,
) -> None:
    """Fit answers' scores to their chance of being right, and save that in the model's config."""
    from ..training import calibrate

    threshold = calibrate.calibrate(model, corpus, answered=answered)
    print(f"Saved the calibration and a threshold of {threshold} to {model / 'config.cfg'}")


@app.command()
def label(
    teacher: Annotated[str, typer.Argument(help="A pipeline's folder or package name.")],
    text: Annotated[
        Path, typer.Argument(exists=True, help="Text or JSONL, a folder of them, or a .spacy file.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", file_okay=False, help="A folder.")],
    chars: Annotated[int, typer.Option(min=1, help="The characters to sample.")] = 3_000_000,
) -> None:
    """Let a large recognizer label plain text, for a small one to learn from. It resumes."""
    from ..plain.loading import load_pipeline
    from ..training import labelling

    count = labelling.label(load_pipeline(teacher), text, output, chars=chars)
    print(f"Saved {count:,} model-labelled characters to {output}")


@app.command()
def prune(
    trained: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    corpus: Annotated[Path, typer.Argument(exists=True, help="Its training data.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The pruned pipeline.")],
    keep: Annotated[float, typer.Option(min=0, max=1, help="The share of units to keep.")] = 0.67,
    sample: Annotated[int, typer.Option(min=1, help="The texts or questions to judge by.")] = 1000,
    pieces: Annotated[
        int | None, typer.Option(min=1, help="Also cut the vocabulary to this size.")
    ] = None,
    vocab_text: Annotated[
        Path | None, typer.Option(exists=True, help="JSONL that also shows which pieces to keep.")
    ] = None,
) -> None:
    """Make a trained pipeline faster and smaller, by dropping feed-forward units and pieces."""
    require_extra("train")
    from ..training import prune

    prune.prune(
        trained, corpus, output, keep=keep, sample=sample, pieces=pieces, vocab_text=vocab_text
    )
    print(f"Saved the pruned pipeline to {output}")


@app.command()
def export(
    trained: Annotated[list[Path], typer.Argument(help="Pipelines' folders or package names.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The exported pipeline.")],
    settings: Annotated[
        list[str] | None, typer.Option("--set", help="Such as components.korqa_qa.threshold=0.2")
    ] = None,
) -> None:
    """Join trained pipelines into one with int8 weights, which runs without torch."""
    require_extra("train")
    from spacy.cli._util import parse_config_overrides

    from ..training import export

    overrides = parse_config_overrides([f"--{setting}" for setting in settings or ()], env_var=None)
    export.export(trained, output, overrides=overrides)
    print(f"Saved the exported pipeline to {output}")

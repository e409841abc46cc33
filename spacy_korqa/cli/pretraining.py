"""The command that pretrains an encoder."""

from pathlib import Path
from typing import Annotated

import typer

from ..extras import require_extra
from ..training.pretraining.settings import Objective, Settings, Size

app = typer.Typer()


@app.command()
def pretrain(
    text: Annotated[
        list[Path], typer.Argument(exists=True, help="Corpora: text or JSONL files, or folders.")
    ],
    output: Annotated[Path, typer.Argument(help="The encoder's folder.")],
    steps: Annotated[int, typer.Option(min=1, help="The number of updates.")],
    objective: Objective = Objective.MLM,
    vocab: Annotated[str | None, typer.Option(help="A tokenizer, for a new encoder.")] = None,
    size: Annotated[Size | None, typer.Option(help="Of a new encoder.")] = None,
    start: Annotated[str | None, typer.Option("--from", help="An encoder to go on from.")] = None,
    translation: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, help="For tlm: each TEXT's, line by line."),
    ] = None,
    whole_word: Annotated[bool, typer.Option("--whole-word", help="Mask whole words.")] = False,
    mask_rare: Annotated[
        bool, typer.Option("--mask-rare", help="Choose what to mask by 1/√frequency.")
    ] = False,
    temperature: Annotated[
        float, typer.Option(help="1 draws corpora by their size; higher is more even.")
    ] = 2.0,
    length: Annotated[int, typer.Option(min=8, help="The pieces in a row.")] = 128,
    batch_size: Annotated[int | None, typer.Option(min=1, help="Rows, in each process.")] = None,
    accumulate: Annotated[int, typer.Option(min=1, help="The batches in an update.")] = 1,
    learn_rate: Annotated[float | None, typer.Option(help="At its peak.")] = None,
    embedding_rate: Annotated[
        float | None, typer.Option(help="The word embeddings' own learning rate.")
    ] = None,
    only_embeddings: Annotated[
        bool, typer.Option("--only-embeddings", help="With --from: leave the layers as they are.")
    ] = False,
    warmup: Annotated[int | None, typer.Option(min=0, help="Steps to the peak rate.")] = None,
    dropout: Annotated[float | None, typer.Option(min=0, max=0.9)] = None,
    held_out: Annotated[
        int | None, typer.Option(min=1, help="The most characters to hold out of a corpus.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    eval_every: Annotated[int | None, typer.Option(min=1, help="Steps between scores.")] = None,
    save_every: Annotated[float, typer.Option(min=0, help="Seconds between checkpoints.")] = 300,
) -> None:
    """Pretrain an encoder on raw text, new or continued. Run it again to resume."""
    settings = Settings(
        texts=text,
        steps=steps,
        objective=objective,
        vocab=vocab,
        size=size,
        start=start,
        translations=translation or (),
        whole_word=whole_word,
        mask_rare=mask_rare,
        temperature=temperature,
        length=length,
        accumulate=accumulate,
        only_embeddings=only_embeddings,
        seed=seed,
        batch_size=batch_size,
        learn_rate=learn_rate,
        embedding_rate=embedding_rate,
        warmup=warmup,
        dropout=dropout,
        held_out=held_out,
    )
    require_extra("train")
    from ..training.pretraining import run

    run.pretrain(settings, output, eval_every=eval_every, save_every=save_every)

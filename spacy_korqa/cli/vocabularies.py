"""Commands that learn and adapt vocabularies."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..extras import require_extra

app = typer.Typer()

Text = Annotated[Path, typer.Argument(exists=True, help="A file or folder of text or JSONL.")]
Sample = Annotated[int, typer.Option(min=1, help="The characters to learn from.")]
Test = Annotated[
    Path | None, typer.Option(exists=True, help="Measure on this, not on a held-out part.")
]


@app.command()
def vocab(
    text: Text,
    output: Annotated[Path, typer.Argument(help="The tokenizer's folder.")],
    unit: Literal["wordpiece", "bpe", "syllable"] = "wordpiece",
    size: Annotated[int, typer.Option(min=1, help="The most pieces in all.")] = 32_000,
    morphemes: Annotated[
        bool, typer.Option("--morphemes", help="Learn pieces only inside Kiwi's morphemes.")
    ] = False,
    sample: Sample = 20_000_000,
    test: Test = None,
    compare: Annotated[
        list[str] | None, typer.Option(help="Another tokenizer to measure. Can be repeated.")
    ] = None,
) -> None:
    """Learn a tokenizer from a text, for a new encoder."""
    require_extra("train")
    from ..training.vocabularies import learning, measures

    rows = learning.build_vocabulary(
        text,
        output,
        unit=unit,
        size=size,
        morphemes=morphemes,
        sample=sample,
        test=test,
        compare=tuple(compare or ()),
    )
    print(measures.as_table(rows))
    print(f"Saved a tokenizer of {rows[0].size:,} pieces to {output}")


@app.command()
def adapt(
    encoder: Annotated[str, typer.Argument(help="A Hugging Face encoder's name or folder.")],
    text: Text,
    output: Annotated[Path, typer.Argument(help="The adapted encoder's folder.")],
    size: Annotated[
        int | None, typer.Option(min=1, help="The most pieces in all; else 23,900 if that will do.")
    ] = None,
    add: Annotated[
        int | None, typer.Option(min=0, help="The most pieces to add; else as many as suit --size.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Join no noun to a particle, or ending to a stop.")
    ] = False,
    layers: Annotated[int | None, typer.Option(min=1, help="Keep only its first layers.")] = None,
    sample: Sample = 3_000_000,
    test: Test = None,
) -> None:
    """Trim an encoder's vocabulary to a text, and add the text's frequent pieces."""
    require_extra("train")
    from ..training.vocabularies import adapting, measures

    rows = adapting.adapt_encoder(
        encoder,
        text,
        output,
        size=size,
        add=add,
        strict=strict,
        layers=layers,
        sample=sample,
        test=test,
    )
    print(measures.as_table(rows))
    print(f"Saved an encoder with {rows[1].size:,} pieces to {output}")

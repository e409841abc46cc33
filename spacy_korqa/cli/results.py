"""Commands that score pipelines and compare runs."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def evaluate(
    model: Annotated[str, typer.Argument(help="A pipeline's name or folder.")],
    corpus: Annotated[
        Path, typer.Argument(exists=True, help="In any format that `convert` reads.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A JSON file. A page goes beside it.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="Score a fixed sample; 0 for all.")] = 0,
) -> None:
    """Score entities by exact character offsets, and answers by KorQuAD's EM and F1."""
    from ..evaluation.evaluate import evaluate
    from ..plain.loading import load_pipeline
    from ..reports.output import check_output, page_beside, write_output
    from ..reports.summary import summary_tables

    if output:
        check_output(output)  # before the work, which can take an hour
    evaluation = evaluate(load_pipeline(model), corpus, limit=limit, warm_up=True)
    for table in summary_tables(evaluation):
        table.print()
    if evaluation.unknown_labels:
        _warn(f"The recognizer was not trained on {', '.join(evaluation.unknown_labels)}.")
    if evaluation.unscored_labels:
        _warn(
            f"Not scored, as the corpus never uses them: {', '.join(evaluation.unscored_labels)}."
        )
    if output:
        write_output(evaluation, {"model": model, "corpus": str(corpus), "limit": limit}, output)
        print(f"Saved the scores to {output}, and the report to {page_beside(output)}")


@app.command()
def compare(
    runs: Annotated[
        list[Path], typer.Argument(exists=True, help="Runs' folders, or `korqa evaluate`'s JSON.")
    ],
    by: Annotated[
        str | None, typer.Option(help="The score to rank by, in place of ents_f or answer_f.")
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Tabulate runs: their scores, which gaps are within noise, and how their configs differ."""
    if markdown and as_json:
        raise ValueError("Choose one of --markdown and --json.")
    from ..reports.compare import compare
    from ..reports.comparison_tables import comparison_tables

    comparison = compare(runs, by=by)
    if as_json:
        print(json.dumps(comparison, indent=2, ensure_ascii=False))
    elif markdown:
        print("\n\n".join(table.to_markdown() for table in comparison_tables(comparison)))
    else:
        for table in comparison_tables(comparison):
            table.print()
    for warning in comparison["warnings"]:
        _warn(warning)


def _warn(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr)

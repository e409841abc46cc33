"""Write an evaluation's JSON and page, over nothing but earlier ones."""

from pathlib import Path
from typing import Any

from ..evaluation.evaluate import Evaluation
from .page import to_html
from .scores_file import FORMAT_FAMILY, to_json

_HEAD_BYTES = 300  # both files name their format this early


def check_output(output: Path) -> None:
    if output.suffix != ".json":
        raise ValueError(f"--output must end in .json, got {output}. The page goes beside it.")
    for path in (output, page_beside(output)):
        if path.exists() and not _is_evaluation(path):
            raise ValueError(
                f"{path} exists and is not an evaluation. Move it, or change --output."
            )


def write_output(evaluation: Evaluation, about: dict[str, Any], output: Path) -> None:
    check_output(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(to_json(evaluation, about), encoding="utf-8")
    page_beside(output).write_text(to_html(evaluation, about), encoding="utf-8")


def page_beside(output: Path) -> Path:
    return output.with_suffix(".html")


def _is_evaluation(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'"{FORMAT_FAMILY}'.encode() in file.read(_HEAD_BYTES)

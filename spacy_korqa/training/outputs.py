"""A command's output pipeline, which replaces only that command's earlier output."""

import json
import shutil
from pathlib import Path

from spacy.language import Language

from .folders import replacing


def check_output(output: Path, mark: str) -> list[Path]:
    """What was added to an earlier output, such as a licence. Anything else is refused."""
    present = list(output.iterdir()) if output.exists() else []
    meta_file = output / "meta.json"
    meta = json.loads(meta_file.read_bytes()) if meta_file in present else {}
    if present and mark not in meta:
        raise ValueError(
            f"{output} holds something that this command did not write. Choose another folder."
        )
    return [path for path in present if path.name not in meta["components"]]


def save_pipeline(nlp: Language, output: Path, mark: str) -> None:
    """`mark` is a key of the meta, by which the command knows its own output again."""
    added = check_output(output, mark)
    for inherited in [key for key in nlp.meta if key.startswith("korqa_")]:
        del nlp.meta[inherited]
    nlp.meta[mark] = True
    with replacing(output) as new:
        nlp.to_disk(new)
        for path in added:
            if not (new / path.name).exists():
                (shutil.copytree if path.is_dir() else shutil.copy2)(path, new / path.name)

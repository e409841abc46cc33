"""A folder for a tokenizer or an encoder, which replaces only that command's earlier output."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..folders import replacing


def check_output(output: Path, command: str) -> None:
    if output.is_file():
        raise ValueError(f"{output} is a file. Give a folder to save to.")
    listing = _listing(output, command)
    own = {listing.name, *json.loads(listing.read_bytes())} if listing.exists() else set()
    if foreign := sorted(path.name for path in output.glob("*") if path.name not in own):
        raise ValueError(
            f"{output} holds {foreign[0]}, which this command did not write. Choose another folder."
        )


@contextmanager
def writing(output: Path, command: str) -> Iterator[Path]:
    with replacing(output.resolve()) as folder:
        yield folder
        names = sorted(path.name for path in folder.iterdir())
        _listing(folder, command).write_text(json.dumps(names))
        check_output(output, command)


def _listing(folder: Path, command: str) -> Path:
    return folder / f"korqa-{command}.json"

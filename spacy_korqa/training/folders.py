"""Replace a folder so that a kill at any moment leaves a whole one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Give an empty folder to fill, which then takes the place of `folder`."""
    recover(folder)
    new = _beside(folder, "new")
    new.mkdir(parents=True)
    yield new
    if folder.exists():
        folder.rename(_beside(folder, "old"))
    new.rename(folder)
    recover(folder)


def recover(folder: Path) -> None:
    """Clear up after a replacement, putting the old folder back if it was interrupted."""
    if _beside(folder, "old").exists() and not folder.exists():
        _beside(folder, "old").rename(folder)
    for suffix in ("old", "new"):
        shutil.rmtree(_beside(folder, suffix), ignore_errors=True)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")

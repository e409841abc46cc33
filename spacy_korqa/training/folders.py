"""The folders of runs and pipelines: finding, locking, hashing and safely replacing them."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from spacy.util import get_package_path, is_package


def pipeline_folder(source: Path) -> Path:
    """Where an installed pipeline such as ko_korqa keeps its files. A path stays as it is."""
    if source.exists() or not is_package(str(source)):
        return source
    configs = get_package_path(str(source)).glob("*/config.cfg")
    return next((config.parent for config in configs), source)


@contextmanager
def locking(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise ValueError(f"Another run is training into {folder}.") from None
    with lock:
        yield


def hash_files(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in filter(Path.is_file, paths):
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Give an empty folder to fill, which takes the place of `folder`. A kill leaves one whole."""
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

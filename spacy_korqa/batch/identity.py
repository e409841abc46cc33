"""Checksums that tell whether a job, or its output, is the one that a record describes."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

from .job import Job


def identify(job: Job, model_folder: Path) -> dict[str, str]:
    """By content, so that files may be moved, copied or installed again."""
    return {
        "input": _digest((shard.output_name, shard.path) for shard in job.shards),
        "model": checksum(model_folder),
        "options": json.dumps([*astuple(job.fields), job.encoding]),
    }


def checksum(path: Path) -> str:
    """Of a file, or of the files in a folder, less those that a file manager may add."""
    files = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    return _digest((file.relative_to(path), file) for file in files if file.is_file())


def _digest(named_files: Iterable[tuple[Path, Path]]) -> str:
    whole = hashlib.sha256()
    for name, path in named_files:
        with path.open("rb") as file:
            whole.update(bytes(name) + hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()

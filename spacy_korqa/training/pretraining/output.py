"""A run's folder: its own to resume, or else left as it is."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...text.replacing import replace_file
from ..folders import hash_files, locking, recover
from ..raw_text import text_files
from .settings import Settings

_RECORD, _CURVE, _SCORES = "pretraining.json", "curve.jsonl", "held-out.json"
_OPTIONS = {
    "texts": "TEXT",
    "translations": "--translation",
    "start": "--from",
    "processes": "the number of processes",
}


class Output:
    """A run is its settings, the content of the files that they name, and its processes."""

    def __init__(self, path: Path, settings: Settings, processes: int) -> None:
        if path.is_file():
            raise ValueError(f"{path} is a file. Give the encoder's folder after the texts.")
        for text in settings.texts:
            if path.resolve().is_relative_to(text.resolve()):
                raise ValueError(f"{path} would be read as part of {text}. Give another folder.")
        self.path, self.checkpoint = path, path / "checkpoint"
        self._record = _record(settings) | {"processes": processes}
        self._check()

    @property
    def scores(self) -> dict[str, Any] | None:
        """Those of the finished run."""
        path = self.path / _SCORES
        return json.loads(path.read_bytes()) if path.exists() else None

    @contextmanager
    def claimed(self) -> Iterator[None]:
        with locking(self.path):
            self._check()
            recover(self.checkpoint)
            _write(self.path / _RECORD, self._record)
            yield

    def keep_curve(self, rows: list[dict[str, Any]]) -> None:
        lines = (f"{json.dumps(row, sort_keys=True)}\n" for row in rows)
        replace_file(self.path / _CURVE, "".join(lines).encode())

    def finish(self, scores: dict[str, Any]) -> None:
        """The scores come last, so a folder that has them has a whole encoder."""
        _write(self.path / _SCORES, scores)
        shutil.rmtree(self.checkpoint, ignore_errors=True)

    def _check(self) -> None:
        names = {path.name for path in self.path.iterdir()} if self.path.exists() else set()
        # A run that stopped before it saved anything is not worth keeping.
        kept = {name for name in names - {".lock"} if not name.startswith(f".{_RECORD}.")}
        if kept and _RECORD not in kept:
            raise ValueError(f"{self.path} holds other files. Give a new or empty folder.")
        if kept - {_RECORD, _CURVE}:
            earlier = json.loads((self.path / _RECORD).read_bytes())
            changed = [key for key, value in self._record.items() if earlier.get(key) != value]
            if changed:
                options = (_OPTIONS.get(key, f"--{key.replace('_', '-')}") for key in changed)
                raise ValueError(
                    f"{self.path} holds a run that differs in {', '.join(options)}. "
                    "Repeat its command to resume it, or give another folder."
                )


def _record(settings: Settings) -> dict[str, Any]:
    source = Path(settings.source)
    content = hash_files(sorted(source.glob("[!.]*"))) if source.is_dir() else settings.source
    return {
        **asdict(settings),
        **settings.recipe._asdict(),
        "texts": [hash_files(text_files(path)) for path in settings.texts],
        "translations": [hash_files([path]) for path in settings.translations],
        "start" if settings.start else "vocab": content,
    }


def _write(path: Path, content: dict[str, Any]) -> None:
    replace_file(path, json.dumps(content, indent=2).encode())

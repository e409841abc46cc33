"""A run's output folder: resumed if it holds the same run, and kept aside if it holds another."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import srsly
from spacy.util import walk_dict
from thinc.api import Config

from ..text.replacing import replace_file
from .folders import hash_files, locking, pipeline_folder, recover

BEST, LAST, CHECKPOINT = "model-best", "model-last", "checkpoint"
_CURVE, _SCORES, _RECORD, _EARLIER = "curve.jsonl", "scores.json", "run.json", "earlier"
# With them goes what `korqa evaluate` wrote about the run, which `korqa compare` reads.
_RESULTS = (CHECKPOINT, BEST, LAST, _CURVE, _SCORES, "evaluation.json", "evaluation.html")
_PIPELINES = ("encoder_from", "source")
_INPUT_SETTINGS = ("path", "user_dict", "vocab_text", *_PIPELINES)


class RunFolder:
    """A run is its config and the content of the files that the config names."""

    def __init__(self, path: Path, config: Config) -> None:
        self.path = path
        seed = config.interpolate().get("training", {}).get("seed")
        self._record = {"config": config.to_str(), "seed": seed, "data": _hash_inputs(config, path)}

    @contextmanager
    def locked(self) -> Iterator[None]:
        with locking(self.path):
            for name in (BEST, LAST, CHECKPOINT):
                recover(self.path / name)
            yield

    def find_checkpoint(self) -> bool:
        """Whether this run has been started. If it was kept aside, it is brought back."""
        for folder in (self.path, *(self.path / _EARLIER).glob("*")):
            record = folder / _RECORD
            has_checkpoint = record.exists() and (folder / CHECKPOINT).exists()
            if has_checkpoint and srsly.read_json(record) == self._record:
                if folder != self.path:
                    self.claim()
                    _move(_RESULTS[::-1], folder, self.path)
                    (folder / _RECORD).unlink()
                return True
        return False

    def claim(self) -> None:
        if any((self.path / name).exists() for name in _RESULTS):
            numbered = (self.path / _EARLIER / str(n) for n in count(1))
            earlier = next(folder for folder in numbered if not any(folder.glob("*")))
            _move((_RECORD, *_RESULTS), self.path, earlier)
            print(f"The results of another run are now in {earlier}")
        replace_file(self.path / _RECORD, srsly.json_dumps(self._record, indent=2).encode())

    def keep_scores(self, scores: dict[str, Any]) -> None:
        replace_file(self.path / _SCORES, srsly.json_dumps(scores, indent=2).encode())

    def add_to_curve(self, row: dict[str, Any]) -> None:
        """A run that is killed just after an evaluation repeats it, and the new row counts."""
        path = self.path / _CURVE
        rows = srsly.read_jsonl(path) if path.exists() else ()
        kept = [*(old for old in rows if old["step"] < row["step"]), row]
        replace_file(path, "".join(f"{srsly.json_dumps(each)}\n" for each in kept).encode())


def _move(names: tuple[str, ...], source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        if (source / name).exists():
            (source / name).rename(target / name)


def _hash_inputs(config: Config, output: Path) -> dict[str, str]:
    """The SHA-256 of each corpus, dictionary, local encoder and pipeline."""
    hashes = {}
    for key, value in walk_dict(config.interpolate()):
        is_encoder = key[-2:] in (["encoder", "name"], ["model", "name"])
        is_input = is_encoder or key[0] == "paths" or key[-1] in _INPUT_SETTINGS
        if not (is_input and isinstance(value, str) and value):
            continue
        path = pipeline_folder(Path(value)) if key[-1] in _PIPELINES else Path(value)
        if path.exists():
            found = path.glob("*" if is_encoder else "**/*")
            files = [file for file in found if not file.resolve().is_relative_to(output.resolve())]
            hashes[value] = hash_files([path, *sorted(files)])
    return hashes

"""A run's output folder: resumed if it holds the same run, and kept aside if it holds another."""

import hashlib
from itertools import count
from pathlib import Path
from typing import Any

import srsly
from thinc.api import Config

from .folders import recover, replace_file

BEST, LAST, CHECKPOINT, CURVE = "model-best", "model-last", "checkpoint", "curve.jsonl"
_RUN, _EARLIER = "run.json", "earlier"


def claim_folder(output: Path, config: Config) -> Path | None:
    """Make `output` this run's folder. Returns where another run's results were moved, if any."""
    output.mkdir(parents=True, exist_ok=True)
    for name in (BEST, LAST, CHECKPOINT):
        recover(output / name)
    run = {"config": config.to_str(), "data": _hash_data(config)}
    record = output / _RUN
    if record.exists() and srsly.read_json(record) == run:
        return None
    results = [
        output / name for name in (CHECKPOINT, BEST, LAST, CURVE) if (output / name).exists()
    ]
    earlier = None
    if results:
        earlier = next(p for n in count(1) if not (p := output / _EARLIER / str(n)).exists())
        earlier.mkdir(parents=True)
        for path in filter(Path.exists, [*results, record]):
            path.rename(earlier / path.name)
    replace_file(record, srsly.json_dumps(run, indent=2).encode())
    return earlier


def add_to_curve(output: Path, row: dict[str, Any]) -> None:
    """A run that is killed just after an evaluation repeats it, and the new row counts."""
    path = output / CURVE
    rows = srsly.read_jsonl(path) if path.exists() else ()
    kept = [*(old for old in rows if old["step"] < row["step"]), row]
    replace_file(path, "".join(f"{srsly.json_dumps(each)}\n" for each in kept).encode())


def _hash_data(config: Config) -> dict[str, str]:
    """The SHA-256 of the data behind each entry of `[paths]`."""
    hashes = {}
    for name, value in config.get("paths", {}).items():
        if isinstance(value, str) and (path := Path(value)).exists():
            digest = hashlib.sha256()
            for file in [path] if path.is_file() else sorted(path.rglob("*.spacy")):
                digest.update(file.read_bytes())
            hashes[name] = digest.hexdigest()
    return hashes

"""What `korqa compare` reads: a run's folder, or the JSON of an evaluation."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.util import walk_dict
from thinc.api import Config

from ..evaluation.measurement import Measurement
from .scores_file import read_measurements

_RECORD, _CURVE, _EVALUATION = "run.json", "curve.jsonl", "evaluation.json"
_SEED_SETTINGS = ("system.seed", "training.seed")


@dataclass
class Run:
    """`dev_scores` are those of `model-best`. An evaluation's file has only `measurements`."""

    name: str
    measurements: list[Measurement] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)  # seed, steps and minutes
    dev_scores: dict[str, Any] = field(default_factory=dict)
    dev_hash: str = ""


def read_run(path: Path, name: str) -> Run:
    if not path.is_dir():
        return Run(name, read_measurements(path))
    if not (path / _RECORD).exists():
        raise ValueError(f"{path} has no {_RECORD}. Give the folder that `korqa train -o` wrote.")
    try:
        run = _read_training(path, name)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} has a damaged {_RECORD} or {_CURVE}: {error!r}") from None
    if (path / _EVALUATION).exists():
        run.measurements = read_measurements(path / _EVALUATION)
    return run


def _read_training(folder: Path, name: str) -> Run:
    record = json.loads((folder / _RECORD).read_bytes())
    config = Config().from_str(record["config"], interpolate=False)
    # Not interpolated, so that a variable differs once and not everywhere that it is used.
    written, resolved = _flatten(config), _flatten(config.interpolate())
    run = Run(name, settings={k: v for k, v in written.items() if k not in _SEED_SETTINGS})
    run.training["seed"] = record.get("seed", resolved.get("training.seed"))
    dev_path = resolved.get(f"{resolved.get('training.dev_corpus', 'corpora.dev')}.path")
    run.dev_hash = record["data"].get(dev_path, "")
    lines = (folder / _CURVE).read_bytes().splitlines() if (folder / _CURVE).exists() else []
    if curve := [json.loads(line) for line in lines]:
        run.training |= {"steps": curve[-1]["step"], "minutes": curve[-1]["seconds"] / 60}
        # Of equal scores, training keeps the later model.
        run.dev_scores = max(reversed(curve), key=lambda row: row["score"])["other_scores"]
    return run


def _flatten(config: Config) -> dict[str, Any]:
    return {".".join(key): value for key, value in walk_dict(config)}

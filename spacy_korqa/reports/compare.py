"""Set runs side by side: their scores, which gaps are noise, and how their configs differ."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..evaluation.bootstrap import interval
from ..evaluation.measurement import MEASUREMENTS, Measurement
from .runs import Run, read_run

_FORMAT = "korqa.comparison.v1"
Row = dict[str, Any]


def compare(paths: list[Path], *, by: str | None = None) -> dict[str, Any]:
    """Plain data, with a list of rows per task. `by` is the score that picks the best row."""
    choices = [name for kind in MEASUREMENTS for name in kind.headline]
    if by and by not in choices:
        raise ValueError(f"Cannot rank by {by!r}. Choose from {', '.join(choices)}.")
    runs = [read_run(path, name) for path, name in zip(paths, _short_names(paths), strict=True)]
    tasks: dict[str, Any] = {}
    warnings: list[str] = []
    for kind in MEASUREMENTS:
        ranked_by = by if by and by in kind.headline else kind.headline[0]
        if rows := _rows(runs, kind, ranked_by):
            tasks[kind.task] = {"ranked_by": ranked_by, "rows": rows}
            warnings += _data_warnings(rows, kind.task)
    scored = {row["name"] for task in tasks.values() for row in task["rows"]}
    warnings += [f"{run.name} has no scores yet." for run in runs if run.name not in scored]
    return {"format": _FORMAT, **tasks, "settings": _differing(runs), "warnings": warnings}


def _short_names(paths: list[Path]) -> list[str]:
    """Each path less the folders that all share."""
    whole = [Path(os.path.normpath(path.absolute())) for path in paths]
    shared = os.path.commonpath([path.parent for path in whole])
    names = [path.relative_to(shared).as_posix() for path in whole]
    stems = [name.removesuffix(".json") for name in names]
    return stems if len(set(stems)) == len(set(names)) else names


def _rows(runs: list[Run], kind: type[Measurement], ranked_by: str) -> list[Row]:
    rows, measured = [], []
    for run in runs:
        row = {"name": run.name, **run.training}
        if found := next((each for each in run.measurements if isinstance(each, kind)), None):
            row |= {"source": "evaluation", "data_hash": found.data_hash}
            rows.append(row | {"scores": found.scores(), "intervals": found.intervals()})
            measured.append((rows[-1], found))
        elif scores := {k: v for k in kind.headline if (v := run.dev_scores.get(k)) is not None}:
            rows.append(row | {"source": "training", "data_hash": run.dev_hash, "scores": scores})
    for row, found in measured:
        peers = [(r, m) for r, m in measured if m.data_hash == found.data_hash]
        if len(peers) > 1 and ranked_by in row["scores"]:
            best_row, best = max(peers, key=lambda peer: peer[0]["scores"][ranked_by])
            row |= {"best": best_row["name"], "differences": _differences(found, best)}
    return rows


def _differences(measurement: Measurement, best: Measurement) -> dict[str, Any]:
    """Both are scored on the same resamples, so what the texts alone explain cancels out."""
    differences = {}
    for name, values in measurement.resampled.items():
        gaps = values - best.resampled[name]
        low, high = interval(gaps, least=-1.0)
        noise = low <= 0 <= high
        differences[name] = {
            "value": float(gaps[0]),
            "interval": [low, high],
            "within_noise": noise,
        }
    return differences


def _data_warnings(rows: list[Row], task: str) -> Iterator[str]:
    groups: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        groups.setdefault((row["source"], row["data_hash"]), []).append(row["name"])
    if len(groups) > 1:
        # A dev set's hash is of its file, and an evaluation's of its content.
        is_mixed = len({source for source, _ in groups}) > 1
        listed = "; ".join(
            f"{', '.join(names)} (in {source})" for (source, _), names in groups.items()
        )
        verb = "may have been" if is_mixed else "were"
        yield f"The {task} {verb} scored on different data, so compare only within: {listed}."


def _differing(runs: list[Run]) -> dict[str, dict[str, Any]]:
    """For each run that has a config, the settings that not all of them share."""
    configs = {run.name: run.settings for run in runs if run.settings}
    return {
        name: {
            key: value
            for key, value in settings.items()
            if any((key, value) not in other.items() for other in configs.values())
        }
        for name, settings in configs.items()
    }

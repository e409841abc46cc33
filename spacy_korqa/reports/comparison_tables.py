"""A comparison as tables."""

import json
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from ..evaluation.measurement import MEASUREMENTS, Measurement
from .compare import Row
from .summary import speed_name
from .tables import SCORE_NAMES, Table, percent

_TRAINING_FORMATS = {"seed": "", "steps": ",", "minutes": ".1f"}


def comparison_tables(comparison: dict[str, Any]) -> Iterator[Table]:
    for kind in MEASUREMENTS:
        if kind.task in comparison:
            yield _score_table(kind, **comparison[kind.task])
    if any(comparison["settings"].values()):
        yield _settings_table(comparison["settings"])


def _score_table(kind: type[Measurement], ranked_by: str, rows: list[Row]) -> Table:
    cells = [_cells(row, kind, ranked_by) for row in rows]
    header = [name for name in cells[0] if any(row[name] for row in cells)]
    return Table(kind.task.capitalize(), header, [[row[name] for name in header] for row in cells])


def _cells(row: Row, kind: type[Measurement], ranked_by: str) -> dict[str, str]:
    cells, scores, intervals = {"Run": row["name"]}, row["scores"], row.get("intervals", {})
    for name, spec in _TRAINING_FORMATS.items():
        cells[name.capitalize()] = "" if row.get(name) is None else format(row[name], spec)
    for name in kind.headline:
        shown = percent(scores[name], intervals.get(name)) if name in scores else ""
        cells[SCORE_NAMES[name]] = shown
    speed = scores.get(f"{kind.unit}_per_second")
    cells[speed_name(kind.unit)] = "" if speed is None else f"{speed:,.1f}"
    gap = verdict = ""
    if row.get("best") == row["name"]:
        gap = "best"
    elif difference := row.get("differences", {}).get(ranked_by):
        gap = percent(difference["value"], difference["interval"], sign="+")
        verdict = "yes" if difference["within_noise"] else "no"
    return cells | {f"{SCORE_NAMES[ranked_by]} less the best": gap, "Within noise": verdict}


def _settings_table(settings: dict[str, dict[str, Any]]) -> Table:
    sections = [key.split(".")[:-1] for of_run in settings.values() for key in of_run]
    alike = takewhile(lambda parts: len(set(parts)) == 1, zip(*sections, strict=False))
    shared = "".join(f"{parts[0]}." for parts in alike)
    rows = [
        [name, "\n".join(f"{key.removeprefix(shared)} = {_show(of_run[key])}" for key in of_run)]
        for name, of_run in settings.items()
    ]
    header = ["Run", f"Settings under {shared[:-1]}" if shared else "Settings"]
    return Table("What differs", header, rows, words=2)


def _show(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

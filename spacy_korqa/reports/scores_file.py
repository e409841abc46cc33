"""The JSON file of an evaluation."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..evaluation.evaluate import Evaluation
from ..evaluation.measurement import MEASUREMENTS, Measurement

FORMAT_FAMILY = "korqa.evaluation."
FORMAT = f"{FORMAT_FAMILY}v1"


def to_json(evaluation: Evaluation, about: dict[str, Any]) -> str:
    """A line per key, so that the scores can be read above the long lists of counts."""
    record: dict[str, Any] = {"format": FORMAT, **about}
    intervals: dict[str, Any] = {}
    for measurement in evaluation.measurements:
        record |= measurement.scores()
        intervals |= measurement.intervals()
    record["intervals"] = intervals
    if evaluation.entities:
        matrix = record["confusion"] = {}
        for (gold, predicted), count in sorted(evaluation.confusion.items()):
            matrix.setdefault(gold, {})[predicted] = count
    for measurement in evaluation.measurements:
        record[measurement.task] = {
            f.name: getattr(measurement, f.name) for f in fields(measurement)
        }
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_measurements(path: Path) -> list[Measurement]:
    try:
        record = json.loads(path.read_bytes())
        if record["format"] == FORMAT:
            measurements = [
                kind(**record[kind.task]) for kind in MEASUREMENTS if kind.task in record
            ]
            # Scoring them here shows damage while the file can still be named.
            if measurements and all(measurement.intervals() for measurement in measurements):
                return measurements
    except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError):
        pass
    raise ValueError(f"{path} is not a whole {FORMAT} file. Write one with `korqa evaluate -o`.")

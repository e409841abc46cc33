"""An evaluation's scores as tables, for the terminal and the page."""

from collections.abc import Iterator

from ..evaluation.evaluate import Evaluation
from ..evaluation.measurement import EntityMeasurement, Measurement
from .tables import SCORE_NAMES, Table, percent


def summary_tables(evaluation: Evaluation) -> Iterator[Table]:
    if entities := evaluation.entities:
        yield _score_table(entities, f"Entities in {entities.texts:,} texts")
        yield _label_table(entities)
    if answers := evaluation.answers:
        asked = f"{len(evaluation.attempts):,} questions on {answers.texts:,} passages"
        yield _score_table(answers, f"Answers to {asked}")


def _score_table(measurement: Measurement, title: str) -> Table:
    scores, intervals = measurement.scores(), measurement.intervals()
    rows = [
        [shown, percent(scores[name], intervals[name])]
        for name, shown in SCORE_NAMES.items()
        if name in scores
    ]
    rows.append([speed_name(measurement.unit), f"{measurement.per_second:,.1f}"])
    return Table(title, ["Score", "Value (95% interval)"], rows)


def speed_name(unit: str) -> str:
    return f"{unit.capitalize()} a second"


def _label_table(entities: EntityMeasurement) -> Table:
    intervals = entities.intervals()["ents_per_type"]
    rows = [
        [
            label,
            f"{entities.support(label):,}",
            percent(score["p"]),
            percent(score["r"]),
            percent(score["f"], intervals[label]),
        ]
        for label, score in entities.scores()["ents_per_type"].items()
    ]
    return Table("By label", ["Label", "Gold", "Precision", "Recall", "F1 (95% interval)"], rows)

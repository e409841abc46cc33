"""An evaluation as one HTML page that loads nothing and runs nothing."""

from collections import Counter
from typing import Any

from ..evaluation.bootstrap import RESAMPLES
from ..evaluation.evaluate import Evaluation
from ..evaluation.mistakes import MISSED, SPURIOUS, WRONG_EDGES, WRONG_LABEL
from .excerpts import worst_answers, worst_entities
from .rendering import render
from .scores_file import FORMAT
from .tables import SCORE_NAMES

_KINDS = {
    WRONG_LABEL: ("Wrong label", "The right characters, under another label."),
    WRONG_EDGES: ("Wrong edges", "Overlaps a gold entity, but starts or ends elsewhere."),
    SPURIOUS: ("Spurious", "Overlaps no gold entity."),
    MISSED: ("Missed", "No prediction overlaps it."),
}
_COMMONEST_CONFUSIONS = 12


def to_html(evaluation: Evaluation, about: dict[str, Any]) -> str:
    kinds = [
        (title, meaning, len(found), worst_entities(found))
        for kind, (title, meaning) in _KINDS.items()
        if (found := [mistake for mistake in evaluation.mistakes if mistake.kind == kind])
    ]
    return render(
        "evaluation.html",
        format=FORMAT,
        about=about,
        evaluation=evaluation,
        score_names=SCORE_NAMES,
        resamples=RESAMPLES,
        matrix=_matrix(evaluation.confusion),
        kinds=kinds,
        wrong_answers=worst_answers(evaluation.attempts),
    )


def _matrix(cells: Counter[tuple[str, str]]) -> dict[str, Any]:
    labels = sorted({label for cell in cells for label in cell} - _KINDS.keys())
    errors = Counter({cell: count for cell, count in cells.items() if cell[0] != cell[1]})
    # What is no label comes first, where it stays in sight however many labels follow.
    return {
        "rows": [SPURIOUS, WRONG_EDGES, *labels],
        "columns": [MISSED, WRONG_EDGES, *labels],
        "cells": cells,
        "commonest": errors.most_common(_COMMONEST_CONFUSIONS),
        "most_right": max((cells[label, label] for label in labels), default=0),
        "most_wrong": max(errors.values(), default=0),
    }

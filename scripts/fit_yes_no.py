"""Fit the yes/no score's coefficients on KoBEST BoolQ's training file, less a held-out quarter."""

import json
import zlib
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from spacy_korqa.qa.claims.confidence import WEIGHTS, features
from spacy_korqa.qa.claims.yes_no import MIN_SCORE, find_evidence
from spacy_korqa.text.files import read_lines
from spacy_korqa.text.kiwi import shared_kiwi
from spacy_korqa.text.lexicon import Lexicon
from spacy_korqa.text.normalize import normalize
from spacy_korqa.text.question_types import read_question

PENALTY = 8.0


def fit(inputs: NDArray, is_right: NDArray) -> NDArray:
    """Ridge logistic regression by Newton's method. The first input is the bias, which is free."""
    penalty = np.diag([0.0] + [PENALTY] * (inputs.shape[1] - 1))
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + penalty
        weights += np.linalg.solve(curvature, inputs.T @ (is_right - chance) - penalty @ weights)
    return weights.round(2)


def main(train: Path) -> None:
    kiwi, lexicon = shared_kiwi(), Lexicon()
    rows, outcomes, held_out_items = [], [], 0
    for line in filter(None, read_lines(train)[1:]):
        _, text, question, label = line.split("\t")
        passage, asked = normalize(text).text, read_question(question, kiwi)
        is_held_out = zlib.crc32(passage.encode()) % 4 == 0
        held_out_items += is_held_out
        found = find_evidence(asked, passage, kiwi=kiwi, lexicon=lexicon)
        if found and asked.type == "yes_no":
            rows.append(features(*found))
            outcomes.append((found[1] == (label.strip().lower() == "true"), is_held_out))
    inputs = np.array([list(row.values()) for row in rows], float)
    is_right, held_out = np.array(outcomes).T
    weights = fit(inputs[~held_out], is_right[~held_out])
    WEIGHTS.write_text(json.dumps(dict(zip(rows[0], weights, strict=True)), indent=2) + "\n")

    scores = 1 / (1 + np.exp(-inputs @ weights))
    for least in (0, 0.6, MIN_SCORE, 0.8):
        given = held_out & (scores >= least)
        print(
            f"score ≥ {least}: {given.sum()} of {held_out_items} held-out items answered, "
            f"{is_right[given].mean():.1%} right, mean score {scores[given].mean():.2f}"
        )


if __name__ == "__main__":
    typer.run(main)

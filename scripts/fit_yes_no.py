"""Fit the yes/no score's coefficients on KoBEST BoolQ's training file, less a held-out quarter."""

import json
import zlib
from itertools import compress
from pathlib import Path

import numpy as np
import typer

from spacy_korqa.qa.claims.confidence import WEIGHTS, features
from spacy_korqa.qa.claims.yes_no import MIN_SCORE, find_evidence
from spacy_korqa.qa.logistic import fit_logistic, probability
from spacy_korqa.text.files import read_lines
from spacy_korqa.text.kiwi import shared_kiwi
from spacy_korqa.text.lexicon import Lexicon
from spacy_korqa.text.normalize import normalize
from spacy_korqa.text.question_types import read_question

PENALTY = 8.0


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
    is_right, held_out = np.array(outcomes).T
    weights = fit_logistic(list(compress(rows, ~held_out)), is_right[~held_out], penalty=PENALTY)
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")

    scores = np.array([probability(weights, row) for row in rows])
    for least in (0, 0.6, MIN_SCORE, 0.8):
        given = held_out & (scores >= least)
        print(
            f"score ≥ {least}: {given.sum()} of {held_out_items} held-out items answered, "
            f"{is_right[given].mean():.1%} right, mean score {scores[given].mean():.2f}"
        )


if __name__ == "__main__":
    typer.run(main)

"""Fit an answerer's calibration and threshold on validation questions."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
from spacy.language import Language

from ..corpora.questions import create_question_corpus
from ..inputs.gold import gold_questions
from ..qa.component import Answerer
from ..qa.logistic import fit_logistic, probability
from ..qa.query import Query
from ..qa.retrieval.excerpts import search_doc
from ..qa.scorer import is_right
from ..text.replacing import replace_file

_MIN_QUESTIONS = 100
_UNANSWERABLE_SHARE = 0.1  # of the weight in the fit


class Trial(NamedTuple):
    """A question's best span."""

    clues: dict[str, float]
    is_right: bool
    is_answerable: bool


def calibrate(model: Path, corpus: Path, *, answered: float) -> float:
    """Returns the threshold. Only the pipeline's `config.cfg` changes."""
    nlp = spacy.load(model)
    answerers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Answerer)]
    if not answerers:
        raise ValueError(f"{model} has no korqa_qa component.")
    weights, threshold = fit(list(run_trials(nlp, answerers[-1], corpus)), answered=answered)
    config = spacy.util.load_config(model / "config.cfg")
    settings = config["components"][answerers[-1].name]
    settings["threshold"] = None
    settings.setdefault("calibration", {})[answerers[-1].method] = weights | {
        "threshold": threshold
    }
    replace_file(model / "config.cfg", config.to_str(interpolate=False).encode())
    return threshold


def run_trials(nlp: Language, answerer: Answerer, corpus: Path) -> Iterator[Trial]:
    """Each question is also asked of other passages, and of its own less the answer."""
    for example in create_question_corpus(corpus, other_passage=0.5, less_sentence=0.7)(nlp):
        [question], text = gold_questions(example.reference), example.reference.text
        query = Query.of(question.text, answerer.kiwi)
        doc = nlp(text) if answerer.reads_entities else example.predicted
        [found] = answerer.find_spans([(query, search_doc(doc, query.analysis))], k=1)
        if found:
            excerpt, span = max(found, key=lambda each: each[1].score)
            accepted = [text[start:end] for start, end in question.answers]
            right = is_right(excerpt.answer(*span[:3]).text, accepted)
            yield Trial(span.clues, right, bool(accepted))


def fit(trials: list[Trial], *, answered: float) -> tuple[dict[str, float], float]:
    is_answerable = np.array([trial.is_answerable for trial in trials], dtype=bool)
    if (count := is_answerable.sum()) < _MIN_QUESTIONS:
        raise ValueError(f"Calibration needs {_MIN_QUESTIONS} answerable questions, got {count}.")
    odds = _UNANSWERABLE_SHARE / (1 - _UNANSWERABLE_SHARE)
    counts = np.where(is_answerable, 1, odds * count / max(len(trials) - count, 1))
    weights = fit_logistic(
        [t.clues for t in trials], [t.is_right for t in trials], penalty=1.0, counts=counts
    )
    scores = [probability(weights, trial.clues) for trial in trials if trial.is_answerable]
    return weights, round(float(np.quantile(scores, 1 - answered)), 2)

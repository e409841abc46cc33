"""A bar chart of where the reader thinks that an answer starts and ends."""

import textwrap

import numpy as np
from spacy.language import Language

from ..models.arrays import log_softmax
from ..qa.component import Answerer
from ..text.normalize import normalize
from .inspection import answer_window, find_component
from .pictures import Picture
from .rendering import render

_TITLE_CHARS = 52


def plot_answer(nlp: Language, text: str, question: str) -> Picture:
    """Each character's probability as the start and as the end, in the best span's window."""
    reader = find_component(nlp, Answerer)
    _, shown, scores, best = answer_window(nlp, reader, text, question)
    no_answer, *probabilities = np.exp(log_softmax(scores)).tolist()
    markup = render(
        "answer.svg",
        title=textwrap.wrap(normalize(question).text, _TITLE_CHARS),
        chars=list(zip(shown, probabilities, strict=True)),
        no_answer=no_answer,
        best=best,
        is_declined=best.score < reader.threshold,
    )
    return Picture(markup, ".svg")

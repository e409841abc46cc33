"""`doc._.answer` and `doc._.answers`, which find the component that a `Doc` names."""

import threading
import weakref
from typing import Any

from spacy.tokens import Doc

from .answer import Answer

_KEY = "korqa.pipeline.v1"
_loaded: "weakref.WeakKeyDictionary[Any, None]" = weakref.WeakKeyDictionary()  # in loading order
_lock = threading.Lock()


def register(answerer: Any) -> None:
    with _lock:
        _loaded[answerer] = None


def sign(doc: Doc, answerer: Any) -> None:
    """Only strings go on the `Doc`, so that it can be saved or sent to another process."""
    doc.user_data[_KEY] = (answerer.pipeline_name, answerer.fingerprint)


def _answerer_of(doc: Doc) -> Any:
    if _KEY not in doc.user_data:
        raise ValueError(
            "This Doc did not pass through korqa_qa, or was saved without its user data "
            "(DocBin needs store_user_data=True). Run nlp(doc) first."
        )
    name, fingerprint = doc.user_data[_KEY]
    with _lock:
        named = [answerer for answerer in _loaded if answerer.pipeline_name == name]
    if not named:
        raise ValueError(
            f"This Doc was made by the pipeline {name}, which is not loaded. Load it and keep it "
            f'in a variable: nlp = spacy.load("{name}")'
        )
    # A Doc outlives its weights when the pipeline is upgraded: then the name decides.
    return next((answerer for answerer in named if answerer.fingerprint == fingerprint), named[-1])


def answer(doc: Doc, question: str) -> Answer | None:
    """The answer, or `None` when the text does not give one."""
    return _answerer_of(doc).answer_many([(doc, question)])[0]


def answers(doc: Doc, question: str, k: int = 3) -> list[Answer]:
    """The best `k` distinct spans, however weak."""
    return _answerer_of(doc).answers_many([(doc, question)], k=k)[0]


Doc.set_extension("answer", method=answer, force=True)
Doc.set_extension("answers", method=answers, force=True)

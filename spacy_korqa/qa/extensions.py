"""`doc._.answer`, `answers` and `questions`, which find the component that a `Doc` names."""

import threading
import weakref
from typing import Any

from spacy.tokens import Doc

from .answer import Answer
from .asking import Question

_KEY = "korqa.pipeline.v1"
_loaded: "weakref.WeakKeyDictionary[Any, None]" = weakref.WeakKeyDictionary()  # in loading order
_lock = threading.Lock()


def register(answerer: Any) -> None:
    with _lock:
        _loaded[answerer] = None
        _set_extensions(force=True)


def sign(doc: Doc, answerer: Any) -> None:
    """Only strings go on the `Doc`, so that it can be saved or sent to another process."""
    doc.user_data[_KEY] = (answerer.pipeline_name, answerer.weights_id, answerer.settings_id)


def _answerer_of(doc: Doc) -> Any:
    if _KEY not in doc.user_data:
        raise ValueError(
            "This Doc did not pass through korqa_qa, or was saved without its user data "
            "(DocBin needs store_user_data=True). Run nlp(doc) first."
        )
    name, weights_id, settings_id = doc.user_data[_KEY]
    with _lock:
        loaded = list(_loaded)
    matches = [answerer for answerer in loaded if answerer.weights_id == weights_id]
    # A Doc outlives its weights when the pipeline is upgraded: then the name decides.
    matches = matches or [answerer for answerer in loaded if answerer.pipeline_name == name]
    if len({answerer.weights_id for answerer in matches}) != 1:
        raise ValueError(
            f"This Doc was made by the pipeline {name}, which is not loaded. Load it by name or "
            f'from its folder, and keep it in a variable: nlp = spacy.load("{name}")'
        )
    return next((match for match in matches if match.settings_id == settings_id), matches[0])


def answer(doc: Doc, question: str) -> Answer | None:
    """The answer, or `None` when the text does not give one."""
    return _answerer_of(doc).answer_many([(doc, question)])[0]


def answers(doc: Doc, question: str, k: int = 3) -> list[Answer]:
    """The best `k` distinct spans, however weak."""
    return _answerer_of(doc).answers_many([(doc, question)], k=k)[0]


def questions(doc: Doc, n: int = 5, *, fast: bool = False) -> dict[str, list[Question]]:
    """Up to `n` questions by type. Unless `fast`, those that the reader answers come first."""
    return _answerer_of(doc).questions(doc, n, fast=fast)


def _set_extensions(*, force: bool) -> None:
    for method in (answer, answers, questions):
        if force or not Doc.has_extension(method.__name__):
            Doc.set_extension(method.__name__, method=method, force=True)


# Even with no pipeline loaded, a saved Doc can then say which one it needs.
_set_extensions(force=False)

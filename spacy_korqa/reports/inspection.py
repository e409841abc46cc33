"""What a component's network reads and scores, for the pictures. The pipeline is not changed."""

from typing import NamedTuple, TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..inputs.features import Window
from ..models.arrays import Floats
from ..models.listener import DocWindows
from ..models.pipe import NetworkPipe
from ..ner.component import Recognizer
from ..qa.candidates import Candidate
from ..qa.component import Answerer
from ..qa.query import Query
from ..qa.retrieval.excerpts import search_doc

_Pipe = TypeVar("_Pipe", bound=NetworkPipe)


class AnswerWindow(NamedTuple):
    """The window that gave the best span. `best` counts from the start of its `text`."""

    window: Window
    text: str
    scores: Floats
    best: Candidate


class EntityWindow(NamedTuple):
    window: Window
    text: str
    place: str  # among the text's windows, in words


def find_component(nlp: Language, kind: type[_Pipe]) -> _Pipe:
    found = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, kind)]
    if not found:
        factory = "korqa_qa" if kind is Answerer else "korqa_ner"
        raise ValueError(f"This picture needs {factory}, and the pipeline has {nlp.pipe_names}.")
    return found[-1]


def answer_window(nlp: Language, reader: Answerer, text: str, question: str) -> AnswerWindow:
    query = Query.of(question, reader.kiwi)
    excerpts = search_doc(_doc_before(nlp, reader, text), query.analysis)
    [reading] = reader.read([(query, excerpts)], k=1)
    if not reading.found:
        raise ValueError("The text is empty.")
    place, best = max(reading.found, key=lambda found: reader.calibrated(found[1]))
    [scores], offset = reader.model.predict([place.window]), place.offset
    shown = excerpts[place.excerpt].analysis.text[offset : offset + len(scores) - 1]
    best = Candidate(best.start - offset, best.end - offset, reader.calibrated(best))
    return AnswerWindow(place.window, shown, scores, best)


def entity_window(nlp: Language, recognizer: Recognizer, text: str, index: int) -> EntityWindow:
    doc = _doc_before(nlp, recognizer, text)
    windowed = recognizer._windowed(doc)
    count = len(windowed.windows)
    if not count:
        raise ValueError("The text is empty.")
    if not 0 <= index < count:
        raise ValueError(f"This text has the windows 0 to {count - 1}, got window={index}.")
    window = windowed.windows[index]
    if recognizer.listener:
        (window,) = recognizer.listener.predict([DocWindows(doc, [window])])
    place = f"Window {index} of the text's windows 0 to {count - 1}." if count > 1 else ""
    return EntityWindow(
        window, windowed.normalized.text[slice(*windowed.char_ranges[index])], place
    )


def torch_copy(nlp: Language, pipe: NetworkPipe) -> NetworkPipe:
    config = dict(nlp.config.interpolate()["components"][pipe.name])
    copy = spacy.blank("xx").add_pipe(config.pop("factory"), config=config)
    assert isinstance(copy, NetworkPipe)
    copy.from_bytes(pipe.to_bytes()).use_torch()
    return copy


def _doc_before(nlp: Language, pipe: NetworkPipe, text: str) -> Doc:
    if not isinstance(text, str):
        raise TypeError(f"Expected the text as a string, got {type(text).__name__}.")
    return nlp(text, disable=nlp.pipe_names[nlp.pipe_names.index(pipe.name) :])

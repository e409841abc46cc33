"""The passages that a question is asked of, with the way back to their documents."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from spacy.tokens import Doc

from ...text.analysis import Analysis
from ..answer import Answer, Sentence, Source
from .index import Index

Entities = list[tuple[int, int, str]]


@dataclass(frozen=True)
class Excerpt:
    analysis: Analysis  # whose offset map leads into `original`
    original: str  # the whole document
    get_doc: Callable[[], Doc]
    # Takes a span of the original, and gives its entities, or None if no recognizer ran.
    find_entities: Callable[[int, int], Entities | None]
    relevance: float = 1.0
    source: Source | None = None

    @cached_property
    def entities(self) -> Entities | None:
        normalized = self.analysis.normalized
        if not normalized.text:
            return []
        found = self.find_entities(*normalized.to_original(0, len(normalized.text)))
        inside = ((*normalized.from_original(a, b), label) for a, b, label in found or ())
        return None if found is None else [entity for entity in inside if entity[0] < entity[1]]

    def mentions(self, name: str) -> bool:
        """Whether the document has a name's opening, which its short forms keep: 현대차, 서울시."""
        return name[:2].lower() in self.analysis.text.lower() or name[:2] in self.original

    def answer(self, start: int, end: int, score: float) -> Answer:
        to_original = self.analysis.normalized.to_original
        since, until = to_original(*self.analysis.sentences_around(start, end))
        start, end = to_original(start, end)
        since, until = min(since, start), max(until, end)
        sentence = Sentence(self.original[since:until], since, until)
        return Answer(
            self.original[start:end], start, end, score, sentence, self.get_doc, source=self.source
        )


@dataclass(frozen=True)
class _Indexed:
    text: str
    analysis: Analysis
    index: Index


# Beside each Doc and not on it, since asking never changes a Doc.
_indexed: "weakref.WeakKeyDictionary[Doc, _Indexed]" = weakref.WeakKeyDictionary()


def whole_doc(doc: Doc) -> Excerpt:
    return _excerpt(doc, doc.text, Analysis.from_doc(doc, keep=False), 1.0)


def search_doc(doc: Doc, question: Analysis) -> list[Excerpt]:
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, as nlp(text) gives, got {type(doc).__name__}.")
    if (indexed := _indexed.get(doc)) is None:
        indexed = _Indexed(doc.text, Analysis.from_doc(doc, keep=False), Index())
        indexed.index.add(0, indexed.analysis)
        if indexed.text:  # An empty Doc may yet be filled by `from_bytes`.
            _indexed[doc] = indexed
    return [
        _excerpt(doc, indexed.text, indexed.analysis.part(start, end), relevance)
        for (_, start, end), relevance in indexed.index.search(question)
    ]


def entities_of(doc: Doc, offset: int = 0) -> Entities | None:
    if not doc.has_annotation("ENT_IOB"):
        return None
    return [(offset + ent.start_char, offset + ent.end_char, ent.label_) for ent in doc.ents]


def _excerpt(doc: Doc, text: str, analysis: Analysis, relevance: float) -> Excerpt:
    return Excerpt(analysis, text, lambda: doc, lambda *_: entities_of(doc), relevance)

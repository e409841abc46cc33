"""Questions across many documents."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..text.analysis import Analysis
from ..text.bulk import analyse_many
from .answer import Answer, Source
from .component import Asking, find_answerer
from .query import Query
from .retrieval.excerpts import Entities, Excerpt, entities_of
from .retrieval.index import Index
from .retrieval.storage import Document, read_collection, write_collection

Texts = Mapping[str, str] | Mapping[int, str] | Iterable[str]
_RECENT_DOCUMENTS = 8


class Collection:
    """Texts to ask, each under its name or, from a list, its position. Only Kiwi reads them all."""

    def __init__(self, nlp: Language, texts: Texts = ()) -> None:
        self._nlp, self._answerer = nlp, find_answerer(nlp)
        self._documents: list[Document] = []
        self._numbers: dict[Source, int] = {}
        self._next = 0  # the number of a list's next text
        self._index, self._lock = Index(), threading.RLock()
        self._analysis = lru_cache(_RECENT_DOCUMENTS)(Analysis.from_bytes)
        self._doc = lru_cache(_RECENT_DOCUMENTS)(self._make_doc)
        self.add(texts)

    def __len__(self) -> int:
        return len(self._documents)

    def __iter__(self) -> Iterator[Source]:
        return iter(list(self._numbers))

    def __contains__(self, source: Source) -> bool:
        return source in self._numbers

    def __getitem__(self, source: Source) -> str:
        return self._documents[self._numbers[source]].text

    def add(self, texts: Texts) -> None:
        """Add all of them or, after an error, none."""
        if isinstance(texts, str):
            raise TypeError(
                "Expected a list of texts, or a dict of names and texts, got one string."
            )
        with self._lock, self._index.all_or_none():
            named: list[tuple[Any, str]] = list(
                texts.items() if isinstance(texts, Mapping) else enumerate(texts, self._next)
            )
            for source, text in named:
                self._check(source, text)
            pipe, added = self._answerer, []
            analyses = analyse_many(
                (text for _, text in named), pipe.user_words, threads=pipe.threads
            )
            for number, ((source, text), analysis) in enumerate(
                zip(named, analyses, strict=True), len(self)
            ):
                self._index.add(number, analysis)
                added.append(Document(source, text, analysis.to_bytes()))
            self._extend(added)

    def answer(self, question: str) -> Answer | None:
        """The answer, or `None` when no text gives one."""
        return self._answerer.decide([self._search(question)])[0]

    def answers(self, question: str, k: int = 3) -> list[Answer]:
        """The best `k` distinct spans, however weak."""
        return self._answerer.rank([self._search(question)], k)[0]

    def to_disk(self, path: str | Path) -> None:
        """Save into the folder `path`. An interrupted save leaves the earlier one whole."""
        with self._lock:
            write_collection(Path(path), self._documents, self._index)

    @classmethod
    def from_disk(cls, nlp: Language, path: str | Path) -> "Collection":
        collection = cls(nlp)
        documents, collection._index = read_collection(Path(path))
        collection._extend(documents)
        return collection

    def _check(self, source: object, text: object) -> None:
        if not isinstance(source, str | int) or not isinstance(text, str):
            raise TypeError(
                f"Expected each text as a string under a string or a number, got "
                f"{type(text).__name__} under {source!r}."
            )
        if source in self._numbers:
            raise ValueError(f"The collection already has a text named {source!r}.")
        if len(text) > self._nlp.max_length:
            raise ValueError(
                f"The text {source!r} has {len(text):,} characters, and nlp.max_length is "
                f"{self._nlp.max_length:,}."
            )

    def _extend(self, documents: list[Document]) -> None:
        for document in documents:
            self._numbers[document.source] = len(self)
            self._documents.append(document)
            number = document.source if isinstance(document.source, int) else 0
            self._next = max(self._next, number) + 1

    def _search(self, question: str) -> Asking:
        query, excerpts = Query.of(question, self._answerer.kiwi), []
        with self._lock:
            found = self._index.search(query.analysis)
        for (number, start, end), relevance in found:
            source, text, codes = self._documents[number]
            part = self._analysis(text, codes).part(start, end)
            finders = partial(self._doc, text), partial(self._find_entities, text)
            excerpts.append(Excerpt(part, text, *finders, relevance, source))
        return query, excerpts

    def _make_doc(self, text: str) -> Doc:
        return self._answerer(self._nlp.make_doc(text))

    def _find_entities(self, text: str, start: int, end: int) -> Entities | None:
        return entities_of(self._nlp(text[start:end]), offset=start)

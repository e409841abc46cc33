"""BM25 over the morphemes of passages."""

import logging
import threading
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ...text.analysis import Analysis
from .passages import content_morphemes, cut_passages

_PASSAGES_TO_READ = 3
_SATURATION = 0.9  # found a little more on validation questions than the default, 1.5
_building = threading.Lock()


class Passage(NamedTuple):
    """A span of the normalised form of text number `text`."""

    text: int
    start: int
    end: int


@dataclass
class Index:
    passages: list[Passage] = field(default_factory=list)
    terms: "list[array[int]]" = field(default_factory=list)  # of each passage, by their ids
    vocabulary: dict[str, int] = field(default_factory=dict)
    _bm25: Any = None

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """Take back what is added inside, if that ends in an error."""
        passages, terms = len(self.passages), len(self.vocabulary)
        try:
            yield
        except BaseException:
            del self.passages[passages:], self.terms[passages:]
            while len(self.vocabulary) > terms:
                self.vocabulary.popitem()
            raise

    def add(self, text: int, analysis: Analysis) -> None:
        ids = self.vocabulary
        for start, end in cut_passages(analysis):
            terms = content_morphemes(analysis.part(start, end))
            self.terms.append(array("i", [ids.setdefault(term, len(ids)) for term in terms]))
            self.passages.append(Passage(text, start, end))
        self._bm25 = None

    def search(self, question: Analysis) -> list[tuple[Passage, float]]:
        """The best passages, each with its score as a share of the first one's.

        With no term in common these are the first passages, so that `answers` still has spans.
        """
        known = [
            self.vocabulary[t]
            for t in dict.fromkeys(content_morphemes(question))
            if t in self.vocabulary
        ]
        if not known or len(self.passages) == 1:
            return [(passage, 1.0) for passage in self.passages[:_PASSAGES_TO_READ]]
        scores = self.build().get_scores_from_ids(known)
        found = []
        for _ in self.passages[:_PASSAGES_TO_READ]:  # Ties go to the earlier passage.
            best = int(np.argmax(scores))
            found.append((self.passages[best], float(scores[best])))
            scores[best] = -1
        return [(passage, score / found[0][1]) for passage, score in found]

    def build(self) -> Any:
        """Every weight depends on all passages, so this waits for the first question."""
        with _building:
            if self._bm25 is None and self.vocabulary:
                import bm25s  # which may import SciPy, Numba and JAX: short texts do without

                logging.getLogger("bm25s").setLevel(logging.NOTSET)  # It sets DEBUG on import.
                bm25 = bm25s.BM25(k1=_SATURATION)
                bm25.index(
                    (self.terms, self.vocabulary), create_empty_token=False, show_progress=False
                )
                self._bm25 = bm25
            return self._bm25

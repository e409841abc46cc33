"""The network's side of `korqa_qa`: reading excerpts, and learning to."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from kiwipiepy import Kiwi
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ..inputs.features import encode
from ..inputs.gold import gold_questions
from ..inputs.morpheme_features import ENTITY_TAGS, with_morpheme_features
from ..inputs.pairs import Pair
from ..models.pipe import NetworkPipe
from ..text.kiwi import UserWord, shared_kiwi
from ..text.tokenizer import KiwiTokenizer
from .query import Query
from .reading import Reading
from .retrieval.excerpts import Excerpt, whole_doc
from .supervision import Target, pick_targets, span_loss


class Reader(NetworkPipe):
    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        *,
        sure: float,
        max_windows: int,
        distractors: float,
        **runtime: Any,
    ) -> None:
        if max_windows < 1:
            raise ValueError(f"{name} needs max_windows of at least 1, got {max_windows}.")
        super().__init__(nlp.vocab, model, name, **runtime)
        self.sure, self.max_windows, self.distractors = sure, max_windows, distractors
        self._tokenizer = nlp.tokenizer if isinstance(nlp.tokenizer, KiwiTokenizer) else None

    @property
    def user_words(self) -> tuple[UserWord, ...]:
        return self._tokenizer.user_words if self._tokenizer else ()

    @property
    def kiwi(self) -> Kiwi:
        return self._tokenizer.kiwi if self._tokenizer else shared_kiwi()

    @property
    def has_entity_feature(self) -> bool:
        features = self._part("features")
        return bool(features and features.attrs["options"]["entities"])

    def read(self, asked: list[tuple[Query, list[Excerpt]]], k: int) -> list[Reading]:
        """Read for all questions at once, so that every thread has a window."""
        self.require_weights()
        readings = [
            Reading(
                [(self.pair(query, each), each.relevance) for each in excerpts],
                k=k,
                sure=self.sure,
                max_windows=self.max_windows,
            )
            for query, excerpts in asked
        ]
        while due := [(r, place) for r in readings if not r.is_done for place in r.next_round()]:
            scores = self.model.predict([place.window for _, place in due])
            for (reading, place), rows in zip(due, scores, strict=True):
                reading.take(place, rows)
        return readings

    def pair(self, query: Query, excerpt: Excerpt) -> Pair:
        question, passage = (encode(each.analysis, self.piecer) for each in (query, excerpt))
        if self._part("features"):
            entities = self._entities(excerpt) if self.has_entity_feature else []
            passage = with_morpheme_features(passage, excerpt.analysis, query.analysis, entities)
        return Pair(question, passage, self.piecer.template, size=self.window, overlap=self.overlap)

    def _entities(self, excerpt: Excerpt) -> list[tuple[int, int, int]]:
        if excerpt.entities is None:
            raise ValueError(
                f"{self.name} reads doc.ents, and no recognizer ran on this Doc. Put one before "
                "it, and in training list that under frozen_components or annotating_components."
            )
        labels = self.cfg["entity_labels"]
        return [(a, b, labels.index(label)) for a, b, label in excerpt.entities if label in labels]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        vocab_text: str | None = None,
        encoder_from: str | None = None,
    ) -> None:
        texts = _distinct_texts(get_examples())  # A trained encoder needs only the first.
        if (first := next(texts, None)) is None:
            raise ValueError(f"{self.name} found no questions in the training examples.")
        if self.has_entity_feature:
            self.cfg["entity_labels"] = self._labels_before(nlp)
        self.initialize_network(
            chain([first], texts), vocab_text=vocab_text, encoder_from=encoder_from, outputs=2
        )

    def _labels_before(self, nlp: Language | None) -> list[str]:
        labels: set[str] = set()
        for name, pipe in nlp.components if nlp else ():
            if pipe is self:
                break
            if nlp and "doc.ents" in nlp.get_pipe_meta(name).assigns:
                labels.update(getattr(pipe, "labels", ()))
        if not 0 < len(labels) < ENTITY_TAGS // 2:
            raise ValueError(
                f"The entity feature needs a recognizer with 1 to {ENTITY_TAGS // 2 - 1} labels "
                f"before {self.name}, got {len(labels)} labels. configs/qa-features.cfg shows how."
            )
        return sorted(labels)

    def is_labelled(self, reference: Doc) -> bool:
        return bool(gold_questions(reference))

    def learn(self, examples: Iterable[Example]) -> float:
        targets: list[Target] = []
        for example in examples:
            excerpt = whole_doc(example.predicted)
            normalized = excerpt.analysis.normalized
            for question, spans in gold_questions(example.reference):
                answer = normalized.from_original(*spans[0]) if spans else None
                distract = np.random.random() < self.distractors
                pair = self.pair(Query.of(question, self.kiwi), excerpt)
                targets += pick_targets(pair, answer, distract=distract)
        if not targets:
            return 0.0
        scores, backprop = self.model.begin_update([target.window for target in targets])
        loss, gradients = span_loss(scores, targets)
        backprop(gradients)
        return loss


def _distinct_texts(examples: Iterable[Example]) -> Iterator[str]:
    seen: set[str] = set()
    for example in examples:
        for question in gold_questions(example.reference):
            new = {question.text, example.reference.text} - seen
            seen |= new
            yield from new

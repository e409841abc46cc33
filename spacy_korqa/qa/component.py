"""The `korqa_qa` component."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model

from ..inputs.features import Encoded, encode
from ..inputs.gold import gold_questions
from ..inputs.morpheme_features import ENTITY_TAGS, with_morpheme_features
from ..inputs.pairs import Pair
from ..models.pipe import DEFAULT_ENCODER, NetworkPipe
from ..text.analysis import Analysis
from ..text.docs import covering_span
from ..text.tokenizer import KiwiTokenizer
from . import extensions
from .answer import Answer
from .candidates import Candidate
from .reading import Reading
from .scorer import make_answer_scorer  # noqa: F401 (registers the default scorer)
from .supervision import Target, pick_targets, span_loss

_QUESTIONS_AT_A_TIME = 16


class _Passage(NamedTuple):
    analysis: Analysis
    encoded: Encoded
    entities: list[tuple[int, int, int]]


@Language.factory(
    "korqa_qa",
    assigns=["doc._.answer", "doc._.answers"],
    default_config={
        "model": {"@architectures": "korqa.SpanReader.v1", "encoder": DEFAULT_ENCODER},
        "window": 96,
        "overlap": 24,
        "threshold": 0.32,
        "sure": 0.7,
        "distractors": 0.25,
        "threads": 0,
        "gpu_id": -1,
        "scorer": {"@scorers": "korqa.AnswerScorer.v1"},
    },
    default_score_weights={"answer_f": 1.0, "answer_em": 0.0, "answered": 0.0, "declined": None},
)
def make_answerer(
    nlp: Language,
    name: str,
    model: Model,
    window: int,
    overlap: int,
    threshold: float,
    sure: float,
    distractors: float,
    threads: int,
    gpu_id: int,
    scorer: Callable | None,
) -> "Answerer":
    runtime = {"window": window, "overlap": overlap, "threads": threads, "gpu_id": gpu_id}
    shares = {"threshold": threshold, "sure": sure, "distractors": distractors}
    for setting, value in shares.items():
        if not 0 <= value <= 1:
            raise ValueError(f"{name} needs a {setting} from 0 to 1, got {value}.")
    return Answerer(nlp, model, name, scorer=scorer, **shares, **runtime)


class Answerer(NetworkPipe):
    """Makes a `Doc` askable. The network runs only when a question comes."""

    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        *,
        threshold: float,
        sure: float,
        distractors: float,
        **runtime: Any,
    ) -> None:
        super().__init__(nlp.vocab, model, name, **runtime)
        self.threshold, self.sure, self.distractors = threshold, sure, distractors
        self._meta = nlp.meta
        self._tokenizer = nlp.tokenizer if isinstance(nlp.tokenizer, KiwiTokenizer) else None
        extensions.register(self)

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        extensions.register(self)

    @property
    def pipeline_name(self) -> str:
        return f"{self._meta['lang']}_{self._meta['name']}"

    @property
    def settings_id(self) -> str:
        """Tells apart the components that share their weights, but answer differently."""
        return f"{self.window} {self.overlap} {self.threshold} {self.sure}"

    @property
    def reads_entities(self) -> bool:
        features = self._part("features")
        return bool(features and features.attrs["options"]["entities"])

    def predict(self, docs: Iterable[Doc]) -> None:
        return None

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        for doc in docs:
            Analysis.ensure_on(doc)
            extensions.sign(doc, self)

    def answer_many(self, asked: Iterable[tuple[Doc, str]]) -> list[Answer | None]:
        """`doc._.answer` for each pair of a `Doc` and a question."""
        return [self.accept(best) for best in self.answers_many(asked, k=1)]

    def answers_many(self, asked: Iterable[tuple[Doc, str]], k: int = 3) -> list[list[Answer]]:
        """`doc._.answers` for each pair of a `Doc` and a question."""
        if k < 1:
            raise ValueError(f"k must be at least 1, got {k}.")
        batches = minibatch(asked, _QUESTIONS_AT_A_TIME)
        return [answers for batch in batches for answers in self._read(batch, k)]

    def accept(self, ranked: list[Answer]) -> Answer | None:
        return ranked[0] if ranked and ranked[0].score >= self.threshold else None

    def _read(self, asked: list[tuple[Doc, str]], k: int) -> list[list[Answer]]:
        passages = {doc: self._passage(doc) for doc in dict.fromkeys(doc for doc, _ in asked)}
        readings = [
            Reading(self._pair(question, passages[doc]), k=k, sure=self.sure)
            for doc, question in asked
        ]
        while due := [(r, *read) for r in readings if not r.is_done for read in r.next_round()]:
            scores = self.model.predict([window for *_, window in due])
            for (reading, offset, window), rows in zip(due, scores, strict=True):
                reading.take(offset, window, rows)
        return [
            [_to_answer(doc, passages[doc].analysis, candidate) for candidate in reading.best]
            for (doc, _), reading in zip(asked, readings, strict=True)
        ]

    def _passage(self, doc: Doc) -> _Passage:
        if not isinstance(doc, Doc):
            raise TypeError(f"Expected a Doc, as nlp(text) gives, got {type(doc).__name__}.")
        analysis = Analysis.from_doc(doc, keep=False)
        return _Passage(analysis, encode(analysis, self.piecer), self._entities(doc, analysis))

    def _entities(self, doc: Doc, analysis: Analysis) -> list[tuple[int, int, int]]:
        if not self.reads_entities:
            return []
        if not doc.has_annotation("ENT_IOB"):
            raise ValueError(
                f"{self.name} reads doc.ents, and no recognizer ran on this Doc. Put one before "
                "it, and in training list that under frozen_components or annotating_components."
            )
        labels = self.cfg["entity_labels"]
        return [
            (*analysis.normalized.from_original(e.start_char, e.end_char), labels.index(e.label_))
            for e in doc.ents
            if e.label_ in labels
        ]

    def _pair(self, question: str, passage: _Passage) -> Pair:
        if not isinstance(question, str):
            raise TypeError(f"Expected the question as a string, got {type(question).__name__}.")
        analysis = Analysis.from_text(question, self._tokenizer.kiwi if self._tokenizer else None)
        if not analysis.text:
            raise ValueError("The question is empty.")
        rows = passage.encoded
        if self._part("features"):
            rows = with_morpheme_features(rows, passage.analysis, analysis, passage.entities)
        encoded, template = encode(analysis, self.piecer), self.piecer.template
        return Pair(encoded, rows, template, size=self.window, overlap=self.overlap)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return self.scorer(examples, answerer=self, **options) if self.scorer else {}

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        vocab_text: str | None = None,
        encoder_from: str | None = None,
    ) -> None:
        texts: dict[str, None] = {}
        for example in get_examples():
            for question in gold_questions(example.reference):
                texts |= {question.text: None, example.reference.text: None}
        if not texts:
            raise ValueError(f"{self.name} found no questions in the training examples.")
        if self.reads_entities:
            self.cfg["entity_labels"] = self._labels_before(nlp)
        self.initialize_network(texts, vocab_text=vocab_text, encoder_from=encoder_from, outputs=2)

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
            passage = self._passage(example.predicted)
            normalized = passage.analysis.normalized
            for question, spans in gold_questions(example.reference):
                answer = normalized.from_original(*spans[0]) if spans else None
                distract = np.random.random() < self.distractors
                targets += pick_targets(self._pair(question, passage), answer, distract=distract)
        if not targets:
            return 0.0
        scores, backprop = self.model.begin_update([target.window for target in targets])
        loss, gradients = span_loss(scores, targets)
        backprop(gradients)
        return loss


def _to_answer(doc: Doc, analysis: Analysis, candidate: Candidate) -> Answer:
    start, end = analysis.normalized.to_original(candidate.start, candidate.end)
    span = covering_span(doc, start, end)
    if doc.has_annotation("SENT_START"):
        sent = doc[span[0].sent.start : span[-1].sent.end]
    else:
        sentences = analysis.sentences_around(candidate.start, candidate.end)
        sent = covering_span(doc, *analysis.normalized.to_original(*sentences))
    text = span.text_with_ws[start - span.start_char : end - span.start_char]
    return Answer(text, start, end, candidate.score, span, sent)

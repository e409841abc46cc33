"""The `korqa_qa` component."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model

from ..models.pipe import DEFAULT_ENCODER
from ..text.analysis import Analysis
from ..text.lexicon import Lexicon, load_lexicon
from . import extensions
from .answer import Answer
from .asking import Question, make_questions
from .candidates import Candidate
from .claims.yes_no import judge
from .logistic import probability
from .query import Query
from .reader import Reader
from .retrieval.excerpts import Excerpt, search_doc
from .rivals import has_rival
from .rules.spans import rule_spans
from .scorer import make_answer_scorer  # noqa: F401 (registers the default scorer)

Asking = tuple[Query, list[Excerpt]]
_QUESTIONS_AT_A_TIME = 16
# The rules' figures are from `korqa calibrate`, on the public validation questions.
_CALIBRATION = {"reader": {}, "rules": {"bias": -0.14, "odds": 0.24, "threshold": 0.37}}
_UNCALIBRATED_THRESHOLD = 0.32


@Language.factory(
    "korqa_qa",
    assigns=["doc._.answer", "doc._.answers", "doc._.questions"],
    default_config={
        "method": "reader",
        "model": {"@architectures": "korqa.SpanReader.v1", "encoder": DEFAULT_ENCODER},
        "window": 96,
        "overlap": 24,
        "threshold": None,
        "calibration": _CALIBRATION,
        "sure": 0.7,
        "max_windows": 10,
        "lexicon": None,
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
    method: Literal["reader", "rules"],
    model: Model,
    window: int,
    overlap: int,
    threshold: float | None,
    calibration: dict[str, dict[str, float]],
    sure: float,
    max_windows: int,
    lexicon: str | None,
    distractors: float,
    threads: int,
    gpu_id: int,
    scorer: Callable | None,
) -> "Answerer":
    runtime: dict[str, Any] = {
        "window": window,
        "overlap": overlap,
        "threads": threads,
        "gpu_id": gpu_id,
    }
    if threshold is None:
        threshold = calibration[method].get("threshold", _UNCALIBRATED_THRESHOLD)
    shares: dict[str, Any] = {"threshold": threshold, "sure": sure, "distractors": distractors}
    for setting, value in shares.items():
        if not 0 <= value <= 1:
            raise ValueError(f"{name} needs a {setting} from 0 to 1, got {value}.")
    own: dict[str, Any] = {"method": method, "calibration": calibration[method], "lexicon": lexicon}
    return Answerer(
        nlp, model, name, max_windows=max_windows, scorer=scorer, **own, **shares, **runtime
    )


class Answerer(Reader):
    """Makes a `Doc` askable. Nothing is indexed or read until a question comes."""

    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        *,
        method: str,
        threshold: float,
        calibration: dict[str, float],
        lexicon: str | None,
        **reader: Any,
    ) -> None:
        super().__init__(nlp, model, name, **reader)
        self.method, self.threshold, self.calibration = method, threshold, calibration
        self._lexicon_path, self._meta = lexicon, nlp.meta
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
        reading = (self.window, self.overlap, self.sure, self.max_windows)
        scoring = (self.threshold, sum(self.calibration.values()), self._lexicon_path)
        return " ".join(map(str, (self.method, *reading, *scoring)))

    @property
    def is_trainable(self) -> bool:
        return self.method == "reader"

    @property
    def reads_entities(self) -> bool:
        return self.method == "rules" or self.has_entity_feature

    @cached_property
    def lexicon(self) -> Lexicon:
        """A saved pipeline keeps the entries of its lexicon, and no longer needs the file."""
        saved = self.cfg.get("lexicon", {"path": None, "entries": []})
        if self._lexicon_path in (None, saved["path"]):
            return Lexicon(saved["entries"])
        lexicon = load_lexicon(Path(self._lexicon_path or ""))
        self.cfg["lexicon"] = {"path": self._lexicon_path, "entries": lexicon.extra}
        return lexicon

    def _to_files(self) -> dict[str, bytes]:
        _ = self.lexicon  # which puts its entries among the stored settings
        return super()._to_files()

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        vocab_text: str | None = None,
        encoder_from: str | None = None,
    ) -> None:
        if self.is_trainable:
            super().initialize(
                get_examples, nlp=nlp, vocab_text=vocab_text, encoder_from=encoder_from
            )

    def update(self, examples: Iterable[Example], **options: Any) -> dict[str, float]:
        return super().update(examples, **options) if self.is_trainable else {}

    def predict(self, docs: Iterable[Doc]) -> None:
        return None

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        for doc in docs:
            Analysis.ensure_on(doc)
            extensions.sign(doc, self)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return self.scorer(examples, answerer=self, **options) if self.scorer else {}

    def answer_many(self, asked: Iterable[tuple[Doc, str]]) -> list[Answer | None]:
        """`doc._.answer` for each pair of a `Doc` and a question."""
        return [answer for batch in self._batches(asked) for answer in self.decide(batch)]

    def answers_many(self, asked: Iterable[tuple[Doc, str]], k: int = 3) -> list[list[Answer]]:
        """`doc._.answers` for each pair of a `Doc` and a question."""
        return [answers for batch in self._batches(asked) for answers in self.rank(batch, k)]

    def questions(self, doc: Doc, n: int, *, fast: bool = False) -> dict[str, list[Question]]:
        def check(questions: list[str]) -> list[Answer | None]:
            return self.answer_many((doc, question) for question in questions)

        return make_questions(
            doc, n, kiwi=self.kiwi, lexicon=self.lexicon, check=None if fast else check
        )

    def _batches(self, asked: Iterable[tuple[Doc, str]]) -> Iterable[list[Asking]]:
        queries = ((doc, Query.of(question, self.kiwi)) for doc, question in asked)
        return minibatch(
            ((q, search_doc(doc, q.analysis)) for doc, q in queries), _QUESTIONS_AT_A_TIME
        )

    def decide(self, batch: list[Asking]) -> list[Answer | None]:
        ranked = iter(self.rank([each for each in batch if each[0].asked.type != "yes_no"], k=1))
        return [
            self.accept(
                self._judge(query, excerpts) if query.asked.type == "yes_no" else next(ranked)
            )
            for query, excerpts in batch
        ]

    def accept(self, ranked: list[Answer]) -> Answer | None:
        is_good = ranked and ranked[0].score >= self.threshold and not ranked[0].has_rival
        return ranked[0] if is_good else None

    def rank(self, batch: list[Asking], k: int) -> list[list[Answer]]:
        if k < 1:
            raise ValueError(f"k must be at least 1, got {k}.")
        return [
            _best_distinct([self._answer(query, *each) for each in found], k)
            for (query, _), found in zip(batch, self.find_spans(batch, k), strict=True)
        ]

    def find_spans(self, batch: list[Asking], k: int) -> list[list[tuple[Excerpt, Candidate]]]:
        """With the scores that the method gives, before calibration."""
        if self.method == "rules":
            return [
                [
                    (e, span)
                    for e in excerpts
                    for span in rule_spans(
                        query.asked, e.analysis.text, e.entities or [], kiwi=self.kiwi, k=k
                    )
                ]
                for query, excerpts in batch
            ]
        return [
            [(excerpts[place.excerpt], span) for place, span in reading.found]
            for (_, excerpts), reading in zip(batch, self.read(batch, k), strict=True)
        ]

    def calibrated(self, span: Candidate) -> float:
        return probability(self.calibration, span.clues) if self.calibration else span.score

    def _answer(self, query: Query, excerpt: Excerpt, span: Candidate) -> Answer:
        answer = excerpt.answer(span.start, span.end, self.calibrated(span))
        return replace(answer, has_rival=has_rival(query.analysis, excerpt, span.start, span.end))

    def _judge(self, query: Query, excerpts: list[Excerpt]) -> list[Answer]:
        """The most relevant excerpt's verdict, unless another contradicts it."""
        found = []
        for excerpt in excerpts:
            text = excerpt.analysis.text
            if verdict := judge(query.asked, text, kiwi=self.kiwi, lexicon=self.lexicon):
                evidence = excerpt.answer(verdict.start, verdict.end, verdict.score)
                found.append(
                    replace(evidence, text="예" if verdict.agrees else "아니요", kind="yes_no")
                )
        return found[:1] if len({answer.text for answer in found}) == 1 else []


def find_answerer(nlp: Language) -> Answerer:
    answerers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Answerer)]
    if not answerers:
        raise ValueError(f"Questions need korqa_qa, and the pipeline has {nlp.pipe_names}.")
    return answerers[-1]


def _best_distinct(answers: list[Answer], k: int) -> list[Answer]:
    """Overlapping windows offer a span twice: it keeps its better score."""
    distinct: dict[tuple, Answer] = {}
    for answer in sorted(answers, key=lambda answer: -answer.score):
        distinct.setdefault((answer.source, answer.start_char, answer.end_char), answer)
    return list(distinct.values())[:k]

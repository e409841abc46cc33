"""The `korqa_ner` component."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Literal

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ..inputs.pieces import TokenSplitter
from ..models.arrays import Floats
from ..models.listener import DocWindows
from ..models.pipe import DEFAULT_ENCODER, NetworkPipe
from ..models.shim import shims_of
from ..text.analysis import Analysis
from ..text.batching import sized_batches
from .annotate import Found, add_entities, register_score, reserved_spans
from .decoding import Entity, count_tags, decode, decode_greedily
from .scorer import make_entity_scorer  # noqa: F401 (registers the default scorer)
from .supervision import gold_tags, labelled_runs
from .windowed import WindowedText

_BATCH_TOKENS = 20_000


@Language.factory(
    "korqa_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type", "span._.score"],
    retokenizes=True,
    default_config={
        "model": {"@architectures": "korqa.CRFHead.v1", "encoder": DEFAULT_ENCODER},
        "decoding": "viterbi",
        "threshold": None,
        "label_thresholds": {},
        "window": 96,
        "overlap": 24,
        "threads": 0,
        "gpu_id": -1,
        "scorer": {"@scorers": "korqa.EntityScorer.v1"},
    },
    default_score_weights={"ents_macro_f": 1.0, "ents_f": 0.0, "ents_per_type": None},
)
def make_recognizer(
    nlp: Language,
    name: str,
    model: Model,
    decoding: Literal["viterbi", "greedy", "lenient"],
    threshold: float | None,
    label_thresholds: dict[str, float],
    window: int,
    overlap: int,
    threads: int,
    gpu_id: int,
    scorer: Callable | None,
) -> "Recognizer":
    for value in (threshold or 0, *label_thresholds.values()):
        if not 0 <= value <= 1:
            raise ValueError(f"{name} needs a threshold from 0 to 1, got {value}.")
    register_score()
    runtime = {"window": window, "overlap": overlap, "threads": threads, "gpu_id": gpu_id}
    return Recognizer(
        nlp.vocab,
        model,
        name,
        decoding=decoding,
        threshold=threshold,
        label_thresholds=label_thresholds,
        scorer=scorer,
        **runtime,
    )


class Recognizer(NetworkPipe):
    """Tags characters, and sets `doc.ents` around the entities that are already there."""

    def __init__(
        self,
        *args: Any,
        decoding: str,
        threshold: float | None,
        label_thresholds: dict[str, float],
        **runtime: Any,
    ) -> None:
        super().__init__(*args, **runtime)
        if shims_of(self.model)[-1].factory.startswith(
            ("heads.LinearHead", "imported.PieceReader")
        ):
            raise ValueError(f"{self.name} needs a model that tags, such as korqa.CRFHead.v1.")
        self.decoding, self.threshold, self.label_thresholds = decoding, threshold, label_thresholds

    def least_score(self, label: str) -> float:
        """A label that is added later has no threshold, since its scores start low."""
        return self.label_thresholds.get(label, 0) if self.threshold is None else self.threshold

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg.get("labels", ()))

    @property
    def label_data(self) -> tuple[str, ...]:
        return self.labels

    def add_label(self, label: str) -> int:
        """A trained recognizer keeps what it knows, and gains untrained tags for the label."""
        if not isinstance(label, str) or not label:
            raise ValueError(f"Expected a label such as 'PS', got {label!r}.")
        if label in self.labels:
            return 0
        if self.weights_id:
            self.prepare_to_train()
            head = shims_of(self.model)[-1]
            smaller = head.module
            head.build(head.spec | {"outputs": count_tags(len(self.labels) + 1)})
            head.module.extend(smaller)
            head.runner.set_rate(head.module.extended_rate)
        self.cfg["labels"] = [*self.labels, label]
        return 1

    def predict(self, docs: Iterable[Doc]) -> list[list[Found]]:
        return self._start(list(docs))()

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Found]]) -> None:
        for doc, found in zip(docs, scores, strict=True):
            add_entities(doc, found)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 64) -> Iterator[Doc]:
        """Tokenizes and starts the next batch while the network is busy with this one."""
        started: list[tuple[list[Doc], Callable[[], list[list[Found]]]]] = []
        batches = sized_batches(stream, len, total=_BATCH_TOKENS, count=batch_size)
        while (docs := next(batches, [])) or started:
            due, started = started, []
            try:
                if docs:
                    started.append((docs, self._start(docs)))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            for batch, finish in due:
                try:
                    self.set_annotations(batch, finish())
                except Exception as error:
                    self.get_error_handler()(self.name, self, batch, error)
                else:
                    yield from batch

    def _windowed(self, doc: Doc) -> WindowedText:
        self.require_weights()
        analysis = Analysis.from_doc(doc)
        splitter = TokenSplitter(doc, analysis.normalized) if self.listener else self.piecer
        return WindowedText(analysis, splitter, size=self.window, overlap=self.overlap)

    def _start(self, docs: list[Doc]) -> Callable[[], list[list[Found]]]:
        texts = [self._windowed(doc) for doc in docs]
        wait = self.start_scoring(
            [DocWindows(d, t.windows) for d, t in zip(docs, texts, strict=True)]
        )

        def finish() -> list[list[Found]]:
            scores = iter(wait())
            segments = [
                (i, offset, emissions)
                for i, (doc, text) in enumerate(zip(docs, texts, strict=True))
                for offset, emissions in text.segments(
                    list(islice(scores, len(text.windows))), reserved_spans(doc)
                )
            ]
            decoded = self.decode([emissions for *_, emissions in segments])
            labels = self.labels
            found: list[list[Found]] = [[] for _ in docs]
            for (i, offset, _), entities in zip(segments, decoded, strict=True):
                normalized = texts[i].normalized
                for start, end, label, score in entities:
                    start, end = normalized.strip(offset + start, offset + end)
                    if start < end and score >= self.least_score(labels[label]):
                        span = normalized.to_original(start, end)
                        found[i].append(Found(*span, labels[label], score))
            return found

        return finish

    def decode(self, emissions: list[Floats]) -> list[list[Entity]]:
        if self.decoding == "viterbi":
            return decode(emissions, shims_of(self.model)[-1].transitions)
        return [decode_greedily(rows, lenient=self.decoding == "lenient") for rows in emissions]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        vocab_text: str | None = None,
        encoder_from: str | None = None,
    ) -> None:
        examples = list(get_examples())
        found = {ent.label_ for example in examples for ent in example.reference.ents}
        self.cfg["labels"] = sorted(
            found.union(labels or (), () if self.weights_id else self.labels)
        )
        if not self.labels:
            raise ValueError(f"{self.name} found no entities in the training examples.")
        texts = (example.reference.text for example in examples)
        self.initialize_network(
            texts,
            vocab_text=vocab_text,
            encoder_from=encoder_from,
            outputs=count_tags(len(self.labels)),
        )

    def is_labelled(self, reference: Doc) -> bool:
        return len(reference) > 0 and reference.has_annotation("ENT_IOB")

    def learn(self, examples: Iterable[Example]) -> float:
        batch, runs, windows = [], [], 0
        for example in examples:
            for ent in example.reference.ents:
                self.add_label(ent.label_)
            batch.append(DocWindows(example.predicted, []))
            text = self._windowed(example.predicted)
            tags = gold_tags(example.reference, text.normalized, self.labels)
            for window, (start, end) in zip(text.windows, text.char_ranges, strict=True):
                if labelled := labelled_runs(tags[start:end]):
                    runs += [(windows, run, tags[start:end][run]) for run in labelled]
                    batch[-1].windows.append(window)
                    windows += 1
        scores, backprop = self.model.begin_update(self.network_input(batch))
        if not windows:
            backprop([])  # A shared transformer waits for each of its listeners.
            return 0.0
        loss, gradients = shims_of(self.model)[-1].module.loss(
            [scores[i][run] for i, run, _ in runs],
            [tags for *_, tags in runs],
            scale=1 / windows,
        )
        d_scores = [np.zeros_like(rows) for rows in scores]
        for (i, run, _), gradient in zip(runs, gradients, strict=True):
            d_scores[i][run] = gradient
        backprop(d_scores)
        return loss

"""Score a pipeline on a labelled corpus."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..corpora.labelled import read_references
from ..inputs.gold import gold_questions
from ..ner.component import Recognizer
from ..ner.scorer import entity_marks, tag_marks
from ..qa.component import Answerer
from ..qa.scorer import Attempt, ask, score_columns
from .bootstrap import tally
from .corpus import content_hash, sample, sample_questions
from .measurement import AnswerMeasurement, EntityMeasurement, Measurement
from .mistakes import Mistake, confusion, find_mistakes

_WARM_UP_TEXTS = 4
_Result = TypeVar("_Result")


@dataclass
class Evaluation:
    """A task's measurement is `None` if the pipeline or the corpus lacks that task."""

    entities: EntityMeasurement | None = None
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    mistakes: list[Mistake] = field(default_factory=list)
    unknown_labels: list[str] = field(default_factory=list)  # in the corpus, not the recognizer
    unscored_labels: list[str] = field(default_factory=list)  # found, but never in the corpus
    answers: AnswerMeasurement | None = None
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def measurements(self) -> list[Measurement]:
        return [each for each in (self.entities, self.answers) if each]


def evaluate(nlp: Language, corpus: Path, *, limit: int = 0, warm_up: bool = False) -> Evaluation:
    """Score what the corpus labels. `limit` is the size of a fixed random sample of it.

    With `warm_up`, a few texts run first, so that the speed leaves out loading.
    """
    recognizers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Recognizer)]
    answerers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Answerer)]
    if not recognizers and not answerers:
        raise ValueError("The pipeline has neither a korqa_ner nor a korqa_qa component.")
    references, evaluation = read_references(corpus, nlp.vocab), Evaluation()
    if recognizers:
        labelled = sample(list(filter(recognizers[0].is_labelled, references)), limit)
        if labels := {ent.label_ for doc in labelled for ent in doc.ents}:
            unused = [pipe.name for pipe in answerers]
            examples, seconds = _timed(lambda d: list(_run(nlp, d, unused)), labelled, warm_up)
            evaluation.unscored_labels = _keep_only(labels, examples)
            _add_entities(evaluation, examples, seconds)
            evaluation.unknown_labels = sorted(labels.difference(*(r.labels for r in recognizers)))
    if answerers and (passages := sample_questions(references, limit)):
        reader = answerers[-1]  # as for `doc._.answer`
        unused = [] if reader.reads_entities else [pipe.name for pipe in recognizers]

        def read(docs: list[Doc]) -> list[list[Attempt]]:
            return [list(ask(example, reader)) for example in _run(nlp, docs, unused)]

        _add_answers(evaluation, passages, *_timed(read, passages, warm_up))
    if not evaluation.measurements:
        names = ", ".join(pipe.name for pipe in (*recognizers, *answerers))
        raise ValueError(f"{corpus} has no labels for the components {names}.")
    return evaluation


def _run(nlp: Language, references: list[Doc], unused: list[str]) -> Iterator[Example]:
    docs = nlp.pipe((doc.text for doc in references), disable=unused)
    return (Example(*pair) for pair in zip(docs, references, strict=True))


def _keep_only(labels: set[str], examples: list[Example]) -> list[str]:
    """Take other labels off the predictions, and name them."""
    others = {ent.label_ for example in examples for ent in example.predicted.ents} - labels
    for example in examples:
        example.predicted.set_ents([ent for ent in example.predicted.ents if ent.label_ in labels])
    return sorted(others)


def _timed(
    work: Callable[[list[Doc]], _Result], references: list[Doc], warm_up: bool
) -> tuple[_Result, float]:
    if warm_up:
        work(references[:_WARM_UP_TEXTS])
    started = time.perf_counter()
    return work(references), time.perf_counter() - started


def _add_entities(evaluation: Evaluation, examples: list[Example], seconds: float) -> None:
    marks = list(map(entity_marks, examples))
    texts = (example.reference.text for example in examples)
    evaluation.entities = EntityMeasurement(
        data_hash=content_hash(zip(texts, (sorted(each.gold) for each in marks), strict=True)),
        texts=len(examples),
        per_second=len(examples) / seconds,
        counts={
            "entities": tally(each.by_label() for each in marks),
            "tags": tally(tag_marks(example).by_label() for example in examples),
        },
    )
    evaluation.confusion = confusion(examples)
    evaluation.mistakes = [mistake for example in examples for mistake in find_mistakes(example)]


def _add_answers(
    evaluation: Evaluation, passages: list[Doc], attempts: list[list[Attempt]], seconds: float
) -> None:
    evaluation.attempts = [attempt for of_passage in attempts for attempt in of_passage]
    evaluation.answers = AnswerMeasurement(
        data_hash=content_hash((doc.text, gold_questions(doc)) for doc in passages),
        texts=len(passages),
        per_second=len(evaluation.attempts) / seconds,
        counts={"answers": tally(map(_sum_scores, attempts))},
    )


def _sum_scores(attempts: list[Attempt]) -> dict[str, tuple[float, int]]:
    return {name: (sum(values), len(values)) for name, values in score_columns(attempts).items()}

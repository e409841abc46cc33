"""The reader's training corpus: an example per question, and questions that have no answer."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..inputs.gold import GoldQuestion, gold_questions, set_gold_questions
from ..text.analysis import Analysis
from .labelled import read_references
from .references import is_held_out, reference_doc

_Passage = tuple[str, list[GoldQuestion]]


@registry.readers("korqa.QuestionCorpus.v1")
def create_question_corpus(
    path: Path | None,
    other_passage: float = 0.15,
    less_sentence: float = 0.15,
    single_sentence: float = 0.2,
    seed: int = 0,
    share: float = 1.0,
    limit: int = 0,
) -> Callable[[Language], Iterator[Example]]:
    """Read what `korqa convert` reads. Each setting is a share of their answerable questions.

    other_passage: Also asked of another passage, with no answer.
    less_sentence: Also asked of the passage less the answer's sentence, with no answer.
    single_sentence: Asked of one sentence alone, as users often do.
    share: Read at all, for a quick experiment.

    `limit`, unless it is 0, draws that many questions at random, to compare corpora at one size.
    """
    if path is None:
        raise ValueError("korqa.QuestionCorpus.v1 needs a path: pass --paths.train FILE")
    return _QuestionCorpus(path, other_passage, less_sentence, single_sentence, seed, share, limit)


@dataclass
class _QuestionCorpus:
    path: Path
    other_passage: float
    less_sentence: float
    single_sentence: float
    seed: int
    share: float
    limit: int

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not any(getattr(pipe, "reads_entities", False) for _, pipe in nlp.pipeline):
            return self._examples(nlp)
        examples = list(self._examples(nlp))
        _find_entities(nlp, dict.fromkeys(example.predicted for example in examples))
        return iter(examples)

    def _examples(self, nlp: Language) -> Iterator[Example]:
        rng = random.Random(self.seed)
        references = read_references(Path(self.path), nlp.vocab)
        labelled = [
            (reference.text, gold_questions(reference))
            for reference in references
            if is_held_out(reference.text, self.share)
        ]
        passages, doc_of = self._draw(labelled, rng), cache(nlp.make_doc)
        for passage, questions in passages:
            doc = doc_of(passage)
            for question in questions:
                if not question.answers:
                    yield _example(doc, question)
                    continue
                other = doc_of(rng.choice(passages)[0])
                for text, asked in self._variants(doc, question, other, rng):
                    yield _example(text if isinstance(text, Doc) else nlp.make_doc(text), asked)

    def _draw(self, passages: list[_Passage], rng: random.Random) -> list[_Passage]:
        if not self.limit:
            return passages
        questions = [(text, question) for text, asked in passages for question in asked]
        drawn: dict[str, list[GoldQuestion]] = {}
        for text, question in rng.sample(questions, min(self.limit, len(questions))):
            drawn.setdefault(text, []).append(question)
        return list(drawn.items())

    def _variants(
        self, doc: Doc, question: GoldQuestion, other: Doc, rng: random.Random
    ) -> Iterator[tuple[Doc | str, GoldQuestion]]:
        text, (start, end) = doc.text, question.answers[0]
        since, until = _sentences_around(doc, start, end)
        if rng.random() < self.single_sentence:
            yield text[since:until], GoldQuestion(question.text, ((start - since, end - since),))
        else:
            yield doc, question

        unanswerable: list[Doc | str] = []
        if rng.random() < self.less_sentence:
            unanswerable.append(text[:since] + text[until:])
        if rng.random() < self.other_passage:
            token = rng.choice(other)
            sentence = slice(*_sentences_around(other, token.idx, token.idx + len(token)))
            unanswerable.append(
                other.text[sentence] if rng.random() < self.single_sentence else other
            )
        for passage in unanswerable:
            # Where the answer's words remain, the question may still have an answer.
            if str(passage).strip() and text[start:end] not in str(passage):
                yield passage, GoldQuestion(question.text, ())


def _find_entities(nlp: Language, docs: Iterable[Doc]) -> None:
    """For a reader that takes `doc.ents`: frozen components run once here, not at each step."""
    frozen = set(nlp.config["training"]["frozen_components"])
    for _ in nlp.pipe(docs, disable=list(set(nlp.pipe_names) - frozen)):
        pass


def _sentences_around(doc: Doc, start: int, end: int) -> tuple[int, int]:
    analysis = Analysis.from_doc(doc)
    first, last = analysis.normalized.from_original(start, end)
    if first >= last:
        return start, end
    since, until = analysis.normalized.to_original(*analysis.sentences_around(first, last))
    return min(since, start), max(until, end)


def _example(predicted: Doc, question: GoldQuestion) -> Example:
    reference = reference_doc(predicted.vocab, predicted.text)
    set_gold_questions(reference, [question])
    return Example(predicted, reference)

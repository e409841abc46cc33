"""Score a pipeline on a labelled corpus."""

import random
from collections import defaultdict
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example

from ..inputs.gold import gold_questions, set_gold_questions
from ..ner.component import Recognizer
from ..qa.component import Answerer


def evaluate(nlp: Language, corpus: Path, *, limit: int | None = None) -> dict[str, Any]:
    """Score what the corpus labels. `limit` is the size of a fixed random sample of it."""
    references = list(Corpus(corpus).read_docbin(nlp.vocab, _files(corpus)))
    has_questions = any(map(gold_questions, references))
    has_entities = any(doc.has_annotation("ENT_IOB") for doc in references)
    if limit:
        references = (
            _sample_questions(references, limit) if has_questions else _sample(references, limit)
        )
    needed = {Answerer: has_questions, Recognizer: has_entities}
    scored = [pipe for _, pipe in nlp.pipeline if needed.get(type(pipe))]
    if not scored:
        raise ValueError(f"{corpus} has no labels for the components {', '.join(nlp.pipe_names)}.")
    unused = [name for name, pipe in nlp.pipeline if needed.get(type(pipe)) is False]
    docs = nlp.pipe((reference.text for reference in references), disable=unused)
    examples = [Example(doc, reference) for doc, reference in zip(docs, references, strict=True)]
    scores = (pipe.score(examples) for pipe in scored)  # type: ignore[attr-defined]
    return {name: value for part in scores for name, value in part.items() if value is not None}


def _files(corpus: Path) -> list[Path]:
    files = sorted(corpus.rglob("*.spacy")) if corpus.is_dir() else [corpus]
    if not files or files[0].suffix != ".spacy":
        raise ValueError(
            f"{corpus} is no .spacy file or folder of them. `korqa convert` makes one."
        )
    return files


def _sample(items: list[Any], size: int) -> list[Any]:
    chosen = random.Random(0).sample(range(len(items)), min(size, len(items)))
    return [items[i] for i in sorted(chosen)]


def _sample_questions(references: list[Doc], size: int) -> list[Doc]:
    kept = defaultdict(list)
    for doc, question in _sample([(d, q) for d in references for q in gold_questions(d)], size):
        kept[doc].append(question)
    for doc, questions in kept.items():
        set_gold_questions(doc, questions)
    return list(kept)

"""Score a pipeline on a labelled corpus."""

import random
from collections import defaultdict
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ..inputs.gold import gold_questions, set_gold_questions
from ..models.pipe import NetworkPipe
from ..qa.component import Answerer


def evaluate(nlp: Language, corpus: Path, *, limit: int = 0) -> dict[str, Any]:
    """Score what the corpus labels. `limit` is the size of a fixed random sample of it."""
    bins = (DocBin().from_disk(path) for path in _files(corpus))
    references = [doc for docs in bins for doc in docs.get_docs(nlp.vocab)]
    ours = {name: pipe for name, pipe in nlp.pipeline if isinstance(pipe, NetworkPipe)}
    scores: dict[str, Any] = {}
    for name, pipe in ours.items():
        labelled = list(filter(pipe.is_labelled, references))
        if limit:
            labelled = (_sample_questions if isinstance(pipe, Answerer) else _sample)(
                labelled, limit
            )
        docs = nlp.pipe((doc.text for doc in labelled), disable=list(ours.keys() - {name}))
        examples = [Example(*pair) for pair in zip(docs, labelled, strict=True)]
        scores |= {key: value for key, value in pipe.score(examples).items() if value is not None}
    if not scores:
        raise ValueError(f"{corpus} has no labels for the components {', '.join(nlp.pipe_names)}.")
    return scores


def _files(corpus: Path) -> list[Path]:
    files = sorted(corpus.rglob("*.spacy")) if corpus.is_dir() else [corpus]
    if not files or files[0].suffix != ".spacy":
        raise ValueError(f"{corpus} is no .spacy file or folder of them. Use `korqa convert`.")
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

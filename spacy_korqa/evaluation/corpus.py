"""The references to score: sampled, and identified by a hash."""

import hashlib
import json
import random
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc

from ..inputs.gold import gold_questions, set_gold_questions


def sample(items: list[Any], size: int) -> list[Any]:
    """Always the same ones, in their order; all of them if `size` is 0."""
    if not 0 < size < len(items):
        return items
    return [items[i] for i in sorted(random.Random(0).sample(range(len(items)), size))]


def sample_questions(references: list[Doc], size: int) -> list[Doc]:
    """The references of the sampled questions, which lose their other questions."""
    kept = defaultdict(list)
    for doc, question in sample([(d, q) for d in references for q in gold_questions(d)], size):
        kept[doc].append(question)
    for doc, questions in kept.items():
        set_gold_questions(doc, questions)
    return list(kept)


def content_hash(labelled_texts: Iterable[Any]) -> str:
    """Of what was scored, so it tells samples apart and ignores the file's name and format."""
    return hashlib.sha256(json.dumps(list(labelled_texts)).encode()).hexdigest()

"""SQuAD's JSON, which KorQuAD and KLUE-MRC use too."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.vocab import Vocab

from ..inputs.gold import GoldQuestion, set_gold_questions
from ..text.files import read_text
from ..text.kiwi import shared_kiwi
from ..text.morphemes import find_morphemes
from ..text.normalize import normalize
from ..text.particles import end_without_particles
from .references import Reference, reference_doc


def read_squad(path: Path, vocab: Vocab, *, trim_particles: bool = False) -> Iterator[Reference]:
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}.") from None
    try:
        for article in content["data"]:
            for paragraph in article["paragraphs"]:
                passage = paragraph["context"]
                questions = [_question(path, passage, entry) for entry in paragraph["qas"]]
                doc = reference_doc(vocab, passage)
                set_gold_questions(
                    doc, _trimmed(passage, questions) if trim_particles else questions
                )
                yield Reference(doc, article=str(article.get("title") or passage))
    except KeyError as error:
        raise ValueError(
            f"{path} is not in SQuAD's format: the field {error} is missing."
        ) from None
    except (TypeError, AttributeError) as error:
        raise ValueError(f"{path} is not in SQuAD's format: {error}.") from None


def _question(path: Path, passage: str, entry: dict[str, Any]) -> GoldQuestion:
    name = entry.get("id", entry["question"])
    if not entry["question"].strip():
        raise ValueError(f"{path}, question {name!r}: the question is empty.")
    spans = []
    for answer in [] if entry.get("is_impossible") else entry["answers"]:
        start, text = answer["answer_start"], answer["text"]
        found = passage[start : start + len(text)]
        if found != text or start < 0 or not text.strip():
            raise ValueError(
                f"{path}, question {name!r}: expected the answer {text!r} at character {start}, "
                f"where the passage has {found!r}."
            )
        spans.append((start, start + len(text)))
    return GoldQuestion(entry["question"], tuple(spans))


def _trimmed(passage: str, questions: list[GoldQuestion]) -> list[GoldQuestion]:
    normalized = normalize(passage)
    morphemes = find_morphemes(shared_kiwi(), normalized.text)

    def trim(answer: tuple[int, int]) -> tuple[int, int]:
        start, end = normalized.from_original(*answer)
        return normalized.to_original(start, end_without_particles(morphemes, start, end))

    return [GoldQuestion(text, tuple(map(trim, answers))) for text, answers in questions]

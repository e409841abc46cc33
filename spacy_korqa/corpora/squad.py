"""SQuAD's JSON, which KorQuAD and KLUE-MRC use too."""

import json
import unicodedata
from collections.abc import Callable, Iterator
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
                passage, questions = _passage(path, paragraph)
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


def _passage(path: Path, paragraph: dict[str, Any]) -> tuple[str, list[GoldQuestion]]:
    passage, entries = paragraph["context"], paragraph["qas"]
    try:
        return passage, [_question(path, passage, entry) for entry in entries]
    except ValueError:
        # Hangul that was decomposed after labelling keeps the offsets of its composed form.
        passage = _composed(passage)
        return passage, [_question(path, passage, entry, _composed) for entry in entries]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _question(
    path: Path, passage: str, entry: dict[str, Any], form: Callable[[str], str] = str
) -> GoldQuestion:
    where = f"{path}, question {entry.get('id', entry['question'])!r}"
    if not entry["question"].strip():
        raise ValueError(f"{where}: the question is empty.")
    spans = []
    for answer in [] if entry.get("is_impossible") else entry["answers"]:
        offset, text = str(answer["answer_start"]).removesuffix(".0"), form(answer["text"])
        if not offset.isdecimal():
            raise ValueError(f"{where}: expected a whole number as answer_start, got {offset}.")
        start, end = int(offset), int(offset) + len(text)
        if passage[start:end] != text or not text.strip():
            raise ValueError(
                f"{where}: expected the answer {text!r} at character {start}, "
                f"where the passage has {passage[start:end]!r}."
            )
        spans.append((start, end))
    return GoldQuestion(entry["question"], tuple(spans))


def _trimmed(passage: str, questions: list[GoldQuestion]) -> list[GoldQuestion]:
    normalized = normalize(passage)
    morphemes = find_morphemes(shared_kiwi(), normalized.text)

    def trim(answer: tuple[int, int]) -> tuple[int, int]:
        start, end = normalized.from_original(*answer)
        return normalized.to_original(start, end_without_particles(morphemes, start, end))

    return [GoldQuestion(text, tuple(map(trim, answers))) for text, answers in questions]

"""Measure how finely a tokenizer splits a text, and how much of it is unknown."""

import re
from typing import NamedTuple

from spacy.util import minibatch
from tokenizers import Tokenizer

from ...models.vocabulary import bare_spec, from_spec, unknown_id

_SENTENCE_END = re.compile(r"[.!?]\s")


class Measures(NamedTuple):
    name: str
    size: int
    sentences: int
    words: int
    pieces: int
    unknown: int


def measure(name: str, tokenizer: Tokenizer, paragraphs: list[str]) -> Measures:
    spec = bare_spec(tokenizer)
    splitter, unknown = from_spec(spec), unknown_id(spec["model"])
    pieces = unknowns = 0
    for batch in minibatch(paragraphs, 256):
        for encoding in splitter.encode_batch_fast(batch):
            pieces += len(encoding)
            unknowns += sum(i == unknown for i in encoding.ids)
    sentences = sum(len(_SENTENCE_END.split(paragraph)) for paragraph in paragraphs)
    words = sum(len(paragraph.split()) for paragraph in paragraphs)
    return Measures(name, tokenizer.get_vocab_size(), sentences, words, pieces, unknowns)


def as_table(rows: list[Measures]) -> str:
    if not rows[0].words:
        return "No text was left to measure on. Give other text with --test."
    width = max(len(name) for name in ["Tokenizer", *(row.name for row in rows)])
    lines = [
        f"On held-out text of {rows[0].sentences:,} sentences and {rows[0].words:,} words:",
        f"{'Tokenizer':{width}}     Size  Pieces/word  Pieces/sentence  Unknown",
    ]
    lines += [
        f"{row.name:{width}}  {row.size:7,}  {row.pieces / row.words:11.2f}  "
        f"{row.pieces / row.sentences:15.1f}  {row.unknown / max(row.pieces, 1):7.3%}"
        for row in rows
    ]
    return "\n".join(lines)

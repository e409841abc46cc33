"""KLUE-NER's TSV: a character and its BIO tag per line, and a blank line between sentences."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.vocab import Vocab

from ..text.files import read_text
from .references import Reference, reference_doc

_ROW = re.compile(r"(?P<char>.)\t *(?:O|(?P<place>[BI])-(?P<label>\S+))\s*", re.IGNORECASE)


def read_klue(path: Path, vocab: Vocab) -> Iterator[Reference]:
    chars: list[str] = []
    spans: list[tuple[int, int, str]] = []
    for number, line in enumerate([*re.split("\r\n?|\n", read_text(path)), ""], start=1):
        if not line.strip() or line.startswith("##"):
            if chars:
                yield _reference(vocab, "".join(chars), spans)
            chars, spans = [], []
            continue
        row = _ROW.fullmatch(line)
        if row is None:
            raise ValueError(
                f"{path}, line {number}: expected one character, a tab and a tag such as O, B-PS "
                f"or I-PS, got {line[:60]!r}."
            )
        if row["label"]:
            start, label = len(chars), row["label"].upper()
            if row["place"].upper() == "I" and spans and spans[-1][1:] == (start, label):
                start = spans.pop()[0]
            spans.append((start, len(chars) + 1, label))
        chars.append(row["char"])


def _reference(vocab: Vocab, text: str, spans: list[tuple[int, int, str]]) -> Reference:
    doc = reference_doc(vocab, text, (cut for span in spans for cut in span[:2]))
    ents = (doc.char_span(*span, alignment_mode="contract") for span in spans)
    doc.set_ents([ent for ent in ents if ent])
    return Reference(doc, article=text)

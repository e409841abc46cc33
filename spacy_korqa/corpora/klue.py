"""KLUE-NER's TSV: a character and its BIO tag per line, and a blank line between sentences."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from spacy.vocab import Vocab

from ..text.files import read_lines
from .references import Reference, reference_doc

# Spreadsheets quote cells, change the separator, and add empty columns.
_ROW = re.compile(
    r"""(?P<quote>"?) (?P<char> (?<=")"" | .[\u1160-\u11ff]* ) (?P=quote) \ *[\t,;]\ *
    "? (?: O | (?P<place>[BI])-(?P<label>\w[\w.-]*) ) "? [\s,;]*""",
    re.IGNORECASE | re.VERBOSE,
)
_BLANK = re.compile(r'(?:[\s,;]|"")*')


def read_klue(path: Path, vocab: Vocab) -> Iterator[Reference]:
    chars: list[str] = []
    spans: list[tuple[int, int, str]] = []
    for number, line in enumerate([*read_lines(path), ""], start=1):
        if _BLANK.fullmatch(line) or line.startswith(("##", '"##')):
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
            start, label, is_inside = len(chars), row["label"].upper(), row["place"] in "Ii"
            if is_inside and not chars:
                raise ValueError(
                    f"{path}, line {number}: a sentence starts with I-{label}. "
                    "Is there an empty line inside an entity?"
                )
            if is_inside and spans and spans[-1][1:] == (start, label):
                start = spans.pop()[0]
            spans.append((start, len(chars) + 1, label))
        char = row["char"]
        chars.append(char if len(char) == 1 else unicodedata.normalize("NFC", char)[0])


def _reference(vocab: Vocab, text: str, spans: list[tuple[int, int, str]]) -> Reference:
    doc = reference_doc(vocab, text, (cut for span in spans for cut in span[:2]))
    ents = (doc.char_span(*span, alignment_mode="contract") for span in spans)
    doc.set_ents([ent for ent in ents if ent])
    return Reference(doc, article=text)

"""Reference docs: the labelled form that training and evaluation read from `.spacy` files."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..text.docs import covering_span, doc_from_spans
from .records import Mark


class Reference(NamedTuple):
    """Docs of one `article` go to the same side of a split."""

    doc: Doc
    article: str


def reference_doc(vocab: Vocab, text: str, cuts: Iterable[int] = ()) -> Doc:
    """A `Doc` of words, also cut at the given offsets. Labels never depend on a tokenizer."""
    edges = {edge for word in re.finditer(r"\S+", text) for edge in word.span()}
    spans = (span for span in pairwise(sorted(edges.union(cuts))) if not text[span[0]].isspace())
    return doc_from_spans(vocab, text, spans)[0]


def labelled_doc(
    vocab: Vocab, text: str, marks: Sequence[Mark], missing: Sequence[tuple[int, int]] = ()
) -> Doc:
    """All that is neither marked nor `missing` is no entity."""
    spans = [*(mark[:2] for mark in marks), *missing]
    doc = reference_doc(vocab, text, (cut for span in spans for cut in span))
    doc.set_ents(
        [covering_span(doc, mark.start, mark.end, label=mark.label) for mark in marks],
        missing=[covering_span(doc, *span) for span in missing],
    )
    return doc


def marks_of(doc: Doc) -> list[Mark]:
    return [Mark(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]


def is_held_out(article: str, share: float) -> bool:
    return zlib.crc32(article.encode()) / 2**32 < share

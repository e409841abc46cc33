"""spaCy's `.spacy` files, whose docs keep their tokens and other annotation."""

import zlib
from collections.abc import Iterator

from spacy.tokens import DocBin

from ..inputs.gold import gold_questions
from .records import Record
from .references import marks_of
from .sources import Source


def read_docbin(source: Source) -> Iterator[Record]:
    try:
        docs = list(DocBin().from_bytes(source.data).get_docs(source.vocab))
    except (ValueError, KeyError, TypeError, zlib.error):
        raise ValueError(f"{source.name} is not a whole DocBin file.") from None
    source.unit = "doc"
    for number, doc in enumerate(docs, start=1):
        marks = marks_of(doc)
        source.count("texts with doc.spans but no doc.ents", any(doc.spans.values()) and not marks)
        yield Record(
            doc.text,
            number,
            marks if doc.has_annotation("ENT_IOB") else None,
            gold_questions(doc) or None,
            doc=doc,
        )

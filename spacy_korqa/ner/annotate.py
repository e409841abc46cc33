"""Write entities onto a `Doc`, splitting the tokens that they start or end inside."""

from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..text.docs import covering_span
from ..text.splitting import split_tokens


class Found(NamedTuple):
    start_char: int
    end_char: int
    label: str
    score: float


def register_score() -> None:
    """Not on import: spaCy imports every plugin, and other code may want so common a name."""
    if not Span.has_extension("score"):
        Span.set_extension("score", default=None)


def reserved_spans(doc: Doc) -> list[tuple[int, int]]:
    """The characters that an earlier component gave an entity, or blocked."""
    return [(span.start_char, span.end_char) for span in (*doc.ents, *_blocked(doc))]


def add_entities(doc: Doc, found: list[Found]) -> None:
    register_score()
    # A Doc that is twice in one batch comes here twice with the same finds.
    present = {(ent.start_char, ent.end_char) for ent in doc.ents}
    found = [entity for entity in found if entity[:2] not in present]
    cuts = [cut for entity in found if not doc.char_span(*entity[:2]) for cut in entity[:2]]
    if cuts:
        split_tokens(doc, cuts)
    spans = list(doc.ents)
    for span in spans:
        if span._.score is None:
            span._.score = 1.0
    for start, end, label, score in found:
        span = covering_span(doc, start, end, label=label)
        span._.score = score
        spans.append(span)
    doc.set_ents(spans, blocked=_blocked(doc))


def _blocked(doc: Doc) -> list[Span]:
    if not doc.has_annotation("ENT_IOB"):
        return []
    return [doc[t.i : t.i + 1] for t in doc if t.ent_iob_ == "B" and not t.ent_type]

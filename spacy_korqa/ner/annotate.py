"""Write entities onto a `Doc`, splitting the tokens that they start or end inside."""

from collections import defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

from ..text.docs import covering_span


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
        _split_tokens(doc, cuts)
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


def _split_tokens(doc: Doc, cuts: list[int]) -> None:
    inner_cuts = defaultdict(set)
    for cut in cuts:
        for token in doc.char_span(cut, cut + 1, alignment_mode="expand") or ():
            if token.idx < cut < token.idx + len(token):
                inner_cuts[token.i].add(cut - token.idx)
    # Span groups hold token indices, which a split shifts.
    held = {
        name: [(s.start_char, s.end_char, s.label, s.kb_id, s.id) for s in group]
        for name, group in doc.spans.items()
    }
    is_parsed, has_sentences = doc.has_annotation("DEP"), doc.has_annotation("SENT_START")
    with doc.retokenize() as retokenizer:
        for i, offsets in inner_cuts.items():
            token = doc[i]
            parts = [token.text[a:b] for a, b in pairwise([0, *sorted(offsets), len(token)])]
            heads: list[Any] = [(token, 0 if is_parsed else n) for n in range(len(parts))]
            if token.head != token:
                heads[0] = token.head
            attrs: dict[Any, Any] = {
                "TAG": [token.tag] * len(parts),
                "POS": [token.pos] * len(parts),
            }
            if is_parsed:
                attrs["DEP"] = [token.dep_] + ["dep"] * len(offsets)
            retokenizer.split(token, parts, heads, attrs)
    if has_sentences and not is_parsed:
        added = 0
        for i, offsets in sorted(inner_cuts.items()):
            for part in doc[i + added + 1 : i + added + 1 + len(offsets)]:
                part.is_sent_start = False
            added += len(offsets)
    for name, spans in held.items():
        moved = [
            covering_span(doc, start, end, label=label, kb_id=kb_id, span_id=span_id)
            for start, end, label, kb_id, span_id in spans
        ]
        doc.spans[name] = SpanGroup(doc, name=name, attrs=doc.spans[name].attrs, spans=moved)

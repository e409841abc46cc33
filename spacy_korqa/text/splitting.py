"""Split a `Doc`'s tokens in place, in one pass.

spaCy's retokenizer goes through the whole `Doc` for each split: 34 s on a million characters.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc, SpanGroup

from .docs import covering_span

_COLUMNS = ["LEMMA", "NORM", "TAG", "POS", "MORPH", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
_LEMMA, _NORM = 0, 1
# What `Doc.__init__` resets, besides tokens and span groups.
_KEPT = (
    *("user_data", "user_hooks", "user_span_hooks", "user_token_hooks", "cats", "sentiment"),
    *("has_unknown_spaces", "_context"),
)


def split_tokens(doc: Doc, cuts: Iterable[int]) -> None:
    """Cut at these characters. The parts inherit their token's tags, and depend on its first."""
    parts = _parts(doc, cuts)
    sizes = np.ones(len(doc), dtype=np.intp)
    sizes[list(parts)] = list(map(len, parts.values()))
    words = [word for token in doc for word in parts.get(token.i) or [token.text]]
    spaces = np.zeros(len(words), dtype=bool)
    spaces[sizes.cumsum() - 1] = doc.to_array("SPACY")
    names, rows = _annotation(doc, sizes, words)

    kept = {name: getattr(doc, name) for name in _KEPT}
    kept["tensor"] = doc.tensor[_owners(sizes)] if doc.tensor.size else doc.tensor
    # Span groups hold token indices, which a split shifts.
    groups = {
        name: (group.attrs, [(s.start_char, s.end_char, s.label, s.kb_id, s.id) for s in group])
        for name, group in doc.spans.items()
    }
    Doc.__init__(doc, doc.vocab, words, spaces.tolist())
    doc.from_array(names, rows)
    for name, value in kept.items():
        setattr(doc, name, value)
    for name, (attrs, spans) in groups.items():
        moved = [
            covering_span(doc, start, end, label=label, kb_id=kb_id, span_id=span_id)
            for start, end, label, kb_id, span_id in spans
        ]
        doc.spans[name] = SpanGroup(doc, name=name, attrs=attrs, spans=moved)


def _parts(doc: Doc, cuts: Iterable[int]) -> dict[int, list[str]]:
    inner = defaultdict(set)
    for cut in cuts:
        for token in doc.char_span(cut, cut + 1, alignment_mode="expand") or ():
            if token.idx < cut < token.idx + len(token):
                inner[token.i].add(cut - token.idx)
    return {
        i: [doc[i].text[a:b] for a, b in pairwise([0, *sorted(offsets), len(doc[i])])]
        for i, offsets in inner.items()
    }


def _owners(sizes: np.ndarray) -> np.ndarray:
    return np.repeat(np.arange(len(sizes)), sizes)


def _annotation(doc: Doc, sizes: np.ndarray, words: list[str]) -> tuple[list[Any], Any]:
    is_parsed = doc.has_annotation("DEP")
    names: list[Any] = [*_COLUMNS, *(["HEAD", "DEP"] if is_parsed else ["SENT_START"])]
    owners, firsts, places = _owners(sizes), sizes.cumsum() - sizes, np.arange(len(words))
    rows: Any = doc.to_array(names)[owners]
    signed, is_added = rows.view(np.int64), places != firsts[owners]
    for i in np.flatnonzero(sizes[owners] > 1):
        rows[i, _NORM] = 0
        if rows[i, _LEMMA]:
            rows[i, _LEMMA] = doc.vocab.strings.add(words[i])
    if is_parsed:
        signed[:, -2] = firsts[np.where(is_added, owners, owners + signed[:, -2])] - places
        rows[is_added, -1] = doc.vocab.strings.add("dep")
    else:
        signed[is_added, -1] = -1 if doc.has_annotation("SENT_START") else 0
    return names, rows

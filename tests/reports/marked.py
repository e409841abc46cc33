"""Docs from texts such as "[부산:LC]에서", or "[부산:LC:0.9]에서" with a score."""

import re

from spacy.tokens import Doc

from spacy_korqa.ner.annotate import register_score

_MARK = re.compile(r"\[([^:\]]+):([^:\]]+)(?::([\d.]+))?\]")

# Gold and predicted: one right, then a wrong label, wrong edges, one spurious and one missed.
ONE_OF_EACH = [
    ("[윤서아:PS]는 [부산:LC]에", "[윤서아:PS]는 [부산:OG:0.8]에"),
    ("[서울:LC]에서 오늘", "[서울에:LC:0.6]서 [오늘:DT:0.7]"),
    ("[대구:LC]로", "대구로"),
]


def marked_doc(vocab, marked):
    register_score()
    text = _MARK.sub(r"\1", marked)
    doc, spans = Doc(vocab, list(text), spaces=[False] * len(text)), []
    for match in _MARK.finditer(marked):
        start = len(_MARK.sub(r"\1", marked[: match.start()]))
        spans.append(doc.char_span(start, start + len(match[1]), label=match[2]))
        spans[-1]._.score = float(match[3] or 1)
    doc.set_ents(spans)
    return doc

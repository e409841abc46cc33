"""A reader answers about 한빛전자 when it is asked about 대성전자. This notices that."""

import re
from collections.abc import Iterator

from ..text.analysis import Analysis
from ..text.tags import TAG_IDS
from .retrieval.excerpts import Excerpt

_NAME_TAGS = (TAG_IDS["NNP"], TAG_IDS["SL"])
_YEAR = re.compile(r"(?<!\d)\d{4}(?=년(?!대|까지|\s?(?:기준|현재)))")
_SUBJECT_OR_OWNER = re.compile(r"\w{0,3}[은는이가의]\s")
_NEIGHBOURS = 3  # characters after a name


def has_rival(question: Analysis, excerpt: Excerpt, start: int, end: int) -> bool:
    """Whether the text lacks a name or year of the question, and the span's sentence has another.

    A missing name alone is not enough, since a text often calls its subject 그 or nothing.
    """
    since, until = excerpt.analysis.sentences_around(start, end)
    sentence = excerpt.analysis.part(since, until)
    around = f"{sentence.text[: start - since]} {sentence.text[end - since :]}"
    if _YEAR.search(around) and any(
        y not in excerpt.original for y in _YEAR.findall(question.text)
    ):
        return True
    missing = [after for name, after in _names(question) if not excerpt.mentions(name)]
    return any(
        (name in around and _SUBJECT_OR_OWNER.match(after))
        or any(after[:_NEIGHBOURS] == m[:_NEIGHBOURS] for m in missing)
        for name, after in (_names(sentence) if missing else ())
        if name not in question.text
    )


def _names(analysis: Analysis) -> Iterator[tuple[str, str]]:
    """Each with the text that follows it."""
    tags = analysis.tag_ids
    for start, end in analysis.morpheme_spans.tolist():
        if tags[start] in _NAME_TAGS:
            yield analysis.text[start:end], analysis.text[end:]

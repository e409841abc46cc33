"""From a span's raw score to its chance of being right, by logistic regression over clues."""

import math
import re

from .candidates import Candidate
from .query import Query
from .retrieval.excerpts import Excerpt
from .retrieval.passages import content_morphemes

_LOG_LIMIT = 8.0
_NUMBER = re.compile(r"\d|[한두세네섯곱덟홉열스른흔쉰순백천만억첫]")


def find_clues(query: Query, excerpt: Excerpt, candidate: Candidate) -> dict[str, float]:
    """They depend on nothing but the span's own passage, so scores compare across texts."""
    analysis, (start, end, score, share) = excerpt.analysis, candidate
    span, passage = analysis.text[start:end].lower(), analysis.text.lower()
    sentence = analysis.text[slice(*analysis.sentences_around(start, end))].lower()
    words = content_morphemes(query.analysis)

    def covered(text: str) -> float:
        return sum(len(word) for word in words if word in text) / max(sum(map(len, words)), 1)

    return {
        "bias": 1.0,
        "odds": _log(score) - _log(1 - score),
        "share": _log(share),
        "in_sentence": covered(sentence),
        "in_passage": covered(passage),
        "echo": span in query.analysis.text.lower(),
        "no_number": query.asked.type in ("when", "how_many") and not _NUMBER.search(span),
    }


def _log(value: float) -> float:
    return math.log(max(value, math.exp(-_LOG_LIMIT)))

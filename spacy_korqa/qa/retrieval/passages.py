"""What is indexed: a text's passages, and the terms of each."""

import re

import numpy as np

from ...inputs.windows import plan_windows
from ...text.analysis import Analysis
from ...text.breaks import PARAGRAPH_BREAK
from ...text.tags import TAG_IDS

PASSAGE_CHARS = 1000
_OVERLAP = 100  # inside a sentence that is longer than a passage
_CONTENT_TAGS = ("NN", "NR", "VV", "VA", "XR", "MAG", "SL", "SH", "SN", "W_", "UN")
_IS_CONTENT = np.array([tag.startswith(_CONTENT_TAGS) for tag in TAG_IDS])


def cut_passages(analysis: Analysis) -> list[tuple[int, int]]:
    """Whole paragraphs where they fit, and else whole sentences."""
    length = len(analysis.text)
    if length <= PASSAGE_CHARS:
        return [(0, length)] if length else []
    breaks = (match.end() for match in re.finditer(PARAGRAPH_BREAK, analysis.text))
    paragraphs, sentences = np.array([0, *breaks, length]), analysis.sentence_starts
    is_long = np.diff(paragraphs) > PASSAGE_CHARS
    inner = sentences[is_long[paragraphs.searchsorted(sentences, side="right") - 1]]
    starts = np.union1d(paragraphs[:-1], inner).tolist()
    ranges = plan_windows(length, starts, size=PASSAGE_CHARS, overlap=_OVERLAP, fill=False)
    stripped = (analysis.normalized.strip(*passage) for passage in ranges)
    return [(start, end) for start, end in stripped if start < end]


def content_morphemes(analysis: Analysis) -> list[str]:
    spans, text = analysis.morpheme_spans, analysis.text
    return [
        text[a:b].lower() for a, b in spans[_IS_CONTENT[analysis.tag_ids[spans[:, 0]]]].tolist()
    ]

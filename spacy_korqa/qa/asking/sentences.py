"""A text's sentences, in runs that sample all of it before any part is exhausted."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ...text.analysis import Analysis
from ...text.breaks import BREAKS
from ...text.tags import TAG_IDS
from .atoms import NAMES, OTHER_NAME, PERSON, Atom

_RUN = 40  # sentences: a pronoun finds its name only within its run
_MAX_CHARS = 400
_SURE = 0.75


class Sentence(NamedTuple):
    """Offsets in the normalised text."""

    start: int
    end: int
    entities: list[Atom]


def sentence_runs(doc: Doc, analysis: Analysis) -> Iterator[list[Sentence]]:
    normalized = analysis.normalized
    entities = _entities(doc, analysis)
    spans = list(pairwise([*analysis.sentence_starts.tolist(), len(analysis.text)]))

    def sentence(start: int, end: int) -> Sentence:
        start, end = normalized.strip(start, end)
        # A heading has no full stop, and so runs on into the sentence after it.
        start = max(start, *(analysis.text.rfind(char, start, end) + 1 for char in BREAKS))
        if end - start > _MAX_CHARS:
            return Sentence(end, end, [])
        first, last = (bisect_left(entities, at, key=lambda e: e.start) for at in (start, end))
        return Sentence(start, end, entities[first:last])

    # By reversed binary digits: the start, the middle, the quarters, and so on.
    for run in sorted(range(0, len(spans), _RUN), key=lambda i: f"{i // _RUN:032b}"[::-1]):
        yield [sentence(*span) for span in spans[run : run + _RUN]]


def _entities(doc: Doc, analysis: Analysis) -> list[Atom]:
    """A name keeps its label only if its mentions agree: a wrong one asks 누가 of a town."""
    ents = doc.ents
    mentions = Counter(ent.text for ent in ents)
    support: dict[tuple[str, str], float] = defaultdict(float)
    for ent in ents:
        support[ent.text, ent.label_] += _score(ent) / mentions[ent.text]
    is_common_noun = analysis.tag_features >> 1 == TAG_IDS["NNG"]
    atoms = []
    for ent in ents:
        start, end = analysis.normalized.from_original(ent.start_char, ent.end_char)
        is_doubtful = support[ent.text, ent.label_] < _SURE or (
            ent.label_ == PERSON and is_common_noun[start:end].all()
        )
        atoms.append(
            Atom(start, end, OTHER_NAME if is_doubtful and ent.label_ in NAMES else ent.label_)
        )
    return atoms


def _score(entity: Span) -> float:
    score = entity._.score if Span.has_extension("score") else None
    return score if isinstance(score, float) else 1.0

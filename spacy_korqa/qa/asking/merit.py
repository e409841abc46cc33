"""Which questions are worth asking, as far as their words can tell."""

from .atoms import DATE
from .drafts import Draft
from .phrases import count_clause_ends, embeds, find_subject, phrase_start

MIN_MERIT = -2.0
_MAX_CHARS = 80
_COMFORTABLE_CHARS = 40
_MAX_ANSWER_CHARS = 60
_COURTESIES = ("감사", "고맙", "죄송", "미안", "부탁", "바랍", "환영합", "축하")


def is_fair(draft: Draft, question: str, answer: str) -> bool:
    """Short enough to follow, long enough to mean something, and no give-away."""
    if len(question) > _MAX_CHARS or len(draft.words) < 2:
        return False
    if any(morph.form == "겠" for morph in draft.words[-1].morphs):  # would ask for a guess
        return False
    if draft.words[-1].text.startswith(_COURTESIES) and draft.words[-1].text.endswith("니다"):
        return False
    if count_clause_ends(draft.words) > 1:
        return False
    if draft.verdict:
        return True
    names = [word.stem for word in draft.answer if word.is_name and draft.type == "who"]
    parts = [answer, *(part for name in names for part in name.split() if len(part) > 1)]
    squeezed = question.replace(" ", "")
    gives_away = any(part.replace(" ", "") in squeezed for part in parts)
    return not gives_away and len(answer) <= _MAX_ANSWER_CHARS


def merit_of(draft: Draft, question: str) -> float:
    """A short, simple question about something with a name needs no context."""
    words = draft.words
    subject = find_subject(words)
    phrase = [] if subject is None else words[phrase_start(words, subject) : subject + 1]
    anchors = sum(word.is_name or word.label == DATE for word in words)
    return (
        draft.merit
        + 1.5 * any(word.is_name for word in phrase)
        + (-1.2, 0.0, 0.5)[min(anchors, 2)]
        - max(len(question) - _COMFORTABLE_CHARS, 0) / 15
        - 0.4 * sum(embeds(word) or word.comma for word in words[:-1])
        - 1.0 * sum(word.is_nominal and word.tail.endswith("도") for word in words)
        - 0.7 * count_clause_ends(words)
    )

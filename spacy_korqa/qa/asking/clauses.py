"""Cut a sentence into the clauses that it asserts."""

import unicodedata
from collections.abc import Callable

from .atoms import QUOTED
from .endings import in_past, is_past, is_statement
from .phrases import (
    embeds,
    ends_clause,
    find_subject,
    has_inner_subject,
    has_other_topic,
    is_topic,
    phrase_start,
)
from .words import Word, spell, without_comma, word_list

_COMFORTABLE_CHARS = 45
_CONTRASTS = ("으나", "나", "지만")
_COORDINATORS = ("고", "며", "으며", "는데", "ᆫ데", "은데")
_SEQUENCES = ("고", "며", "으며", "어", "어서", "면서", "으면서", "다가", "자")
_CONDITIONS = ("면", "으면", "다면", "라면", "어야", "어도", "더라도", "려면", "거나")
_REPORTS = ("다고", "라고", "다며", "라며", "다는", "라는", "다면서", "자고", "냐고")
_CONNECTIVES = word_list(
    "그렇지만 곧바로 그리고 그러나 하지만 그런데 그래서 따라서 또 또한 한편 게다가 즉 특히 "
    "결국 이후 이어 이어서 이에 이로써 이러자 이윽고 이내 그러자 그러다 그러다가 그리하여 "
    "이리하여 그럼에도 반면 반면에 다만 단 아울러 앞서 당시 이날 이때 그때 그후 그뒤 그해 "
    "이듬해 훗날 후에 뒤에 나중에 이후에 마침내 물론 사실 실제로 역시 대신 먼저 우선 곧 "
    "오히려 심지어 더욱이 더구나 이처럼 그러면서 그러므로 예컨대 가령 동시에"
)
_CONNECTIVE_PAIRS = word_list(
    "그+후 그+뒤 그+이후 그+후에 그+뒤에 그+결과 이에+따라 이로+인해 이+때문에 "
    "예를+들어 이와+함께 같은+해 이에+앞서 뿐만+아니라 이+밖에 그+밖에 얼마+후 이+때 "
    "다음+해"
)


def without_connectives(words: list[Word]) -> list[Word]:
    """Drop what links a clause to the one before, at its start and right after its topic."""
    if words[0].text in ("당시", "이때", "그때") and words[-1].has("VCP"):  # held only then
        return words
    words = _after_connectives(words)
    cut = next((i + 1 for i, word in enumerate(words) if is_topic(word)), 0)
    return [*without_comma(words[:cut]), *_after_connectives(words[cut:])]


def _after_connectives(words: list[Word]) -> list[Word]:
    if len(words) > 2 and f"{words[0].text}+{words[1].text}" in _CONNECTIVE_PAIRS:
        return _after_connectives(words[2:])
    if len(words) > 1 and words[0].text in _CONNECTIVES and not _belong_together(*words[:2]):
        return _after_connectives(words[1:])
    return words


def _belong_together(first: Word, second: Word) -> bool:
    """이날 오후 and 먼저 도착한 lose their sense without their first word."""
    is_hour = second.stem.startswith(("오전", "오후", "아침", "저녁", "밤", "새벽"))
    return first.first.tag != "MAJ" and (second.is_predicate or is_hour)


def coordinate_clauses(words: list[Word]) -> list[list[Word]]:
    """A report stays whole, since its clauses are only somebody's words."""
    if any(map(_reports, words[:-1])):
        return [words]
    clauses = _split(words, _ends_coordinate)
    # A condition may hold for all that follows it.
    last = next((i for i, clause in enumerate(clauses) if is_conditional(clause)), len(clauses))
    return clauses[: last + 1]


def shorten(words: list[Word]) -> list[list[Word]]:
    """A long chain of events as one clause each, which share their topic."""
    if (
        len(spell(words)) <= _COMFORTABLE_CHARS
        or is_conditional(words)
        or any(map(_reports, words[:-1]))
    ):
        return [words]
    first, *others = _split(words, _ends_event)
    clauses, subject = [first], find_subject(first)
    for clause in map(without_connectives, others):
        if (own := find_subject(clause)) is not None:
            if is_topic(clause[own]):
                clauses.append(clause)
            break
        if subject is None or not is_topic(first[subject]) or has_other_topic(clause):
            break
        clauses.append([*first[phrase_start(first, subject) : subject + 1], *clause])
    return clauses


def can_close(word: Word) -> bool:
    """Whether a clause that was cut after the word still means what it did.

    With no tense of its own, a native verb leans on the next one: 문제를 놓고, 항구를 끼고.
    """
    if is_statement(word) or "ᆻ" in unicodedata.normalize("NFD", word.text):
        return True
    if word.last.form in _CONTRASTS:  # 같으나 concedes
        return word.has("VX") or word.first.form in ("있", "없")
    if word.has("XSV") and word.last.form not in _COORDINATORS:
        return is_past(word)
    return word.has("XSV", "VC", "VA", "VX") or word.first.form in ("태어나", "있")


def is_conditional(words: list[Word]) -> bool:
    return any(word.last.form in _CONDITIONS or word.stem == "경우" for word in words[:-1])


def _split(words: list[Word], ends: Callable[[list[Word], int], bool]) -> list[list[Word]]:
    clauses, start = [], 0
    for i, word in enumerate(words[:-2]):
        if i > start and ends_clause(words, i) and ends(words, i):
            is_like_last = word.has("VCP") and words[-1].has("VCP")
            takes_tense = is_past(words[-1]) and (
                is_like_last or not word.has("VC", "VA", "XSA", "VX")
            )
            clauses.append([*words[start:i], in_past(word) if takes_tense else word])
            start = i + 1
    return [*clauses, words[start:]]


def _ends_coordinate(words: list[Word], i: int) -> bool:
    word = words[i]
    if word.last.form in _CONTRASTS:
        return not word.has("VCP") or word.last.form == "지만" or is_past(word)  # 상수나 is "or"
    # In "X는 A하고, B하는 계약이다" both verbs describe the noun.
    is_verb = not is_past(word) and word.has("VV", "XSV")
    if is_verb and words[-1].has("VCP") and any(map(embeds, words[i + 1 :])):
        return False
    if is_verb and any(map(is_topic, words[:i])) and has_inner_subject(words[: i + 1]):
        return False
    is_state = word.last.form.endswith("며") and word.has("VCP", "VX", "VA")
    if word.last.form == "자" and not word.has("VCP"):
        return word.comma and is_past(words[-1])
    return word.last.form in _COORDINATORS and (word.comma or is_past(word) or is_state)


def _ends_event(words: list[Word], i: int) -> bool:
    # Before a relative clause, the event may be a part of it.
    is_free = not any(embeds(word) and word.has("VV", "XSV", "VX") for word in words[i + 1 :])
    is_event = words[i].last.form in _SEQUENCES and not words[i].has("VCP")
    return (
        is_event and is_free and not words[i + 1].is_predicate and words[i].morphs[0].form != "하"
    )


def _reports(word: Word) -> bool:
    is_speech = word.label == QUOTED and word.tail.endswith(("고", "며", "면서"))
    is_indirect = word.is_predicate and word.text.endswith(_REPORTS)
    is_bare = word.last.tag == "EC" and word.last.form in ("다", "ᆫ다", "는다")  # 생긴다 하였다
    return is_speech or is_indirect or is_bare or word.has("JKQ")

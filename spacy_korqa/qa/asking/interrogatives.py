"""Questions that put a question word in the place of a phrase."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from kiwipiepy import Kiwi

from .amounts import how_many
from .atoms import AMOUNT, DATE, ORGANIZATION, PERSON, PLACE, QUOTED
from .drafts import Draft
from .gap import Gap
from .nouns import (
    can_be_person,
    can_be_place,
    is_common_place,
    is_thing,
    is_vague,
    label_of,
    locates,
)
from .phrases import PLANS, is_postposition, is_topic, joins_next
from .pointers import ATTRIBUTES
from .words import OBJECT_PARTICLES, TOPIC_PARTICLES, Word, word_list

_MAX_DEFINITION_WORDS = 8
_AFTER_A_DATE = re.compile("이후|이전|이래|전|후|당시|현재|기준|사이|중|만|동안|때|[~∼–-]")
_EVENTS = word_list("대회 선거 총선 대선 월드컵 올림픽 시즌 영화 드라마 분기 반기 시장")
# "…할 예정이다" and "…한 상태이다" define nothing.
_CIRCUMSTANCES = PLANS + word_list("상태 상황 셈 편 입장 설명 시기 때 기간")


def gap_questions(kiwi: Kiwi, words: list[Word]) -> Iterator[Draft]:
    for head, word in enumerate(words):
        if word.is_nominal and (head == len(words) - 1 or not word.is_predicate):
            gap = Gap(kiwi, words, head)
            for ask in (_who, _when, _where, _what, _definition, how_many) if gap.is_clear else ():
                if draft := ask(gap):
                    yield draft


def _who(gap: Gap) -> Draft | None:
    if gap.label != PERSON or not gap.is_whole:
        return None
    tail = gap.word.tail
    if gap.head == gap.subject:
        # "누가 작가인가요?" has too many answers.
        return None if gap.is_in_definition else gap.ask("who", "누가", gap.start, "")
    is_agent = tail == "에" and gap.following.text in ("의해", "의하여")
    is_partner = tail in ("와", "과") and gap.word.last.tag == "JKB"
    is_object = tail in (*OBJECT_PARTICLES, "에게") and not is_postposition(gap.following)
    if gap.is_predicate or is_agent or is_partner or is_object:
        return gap.ask("who", "누구", gap.start)
    return None


def _when(gap: Gap) -> Draft | None:
    word, words = gap.word, gap.words
    if word.label != DATE or len(word.morphs[0].form) != len(word.stem):
        return None
    if gap.is_predicate:
        return gap.ask("when", "언제", gap.head) if gap.is_whole and len(gap.phrase) == 1 else None
    if len(gap.phrase) > 1 or not gap.is_whole or sum(w.label in (DATE, "DT") for w in words) > 1:
        return None
    if word.tail in ("부터", "까지"):
        is_range = sum(w.tail in ("부터", "까지") for w in words) > 1
        return None if is_range else gap.ask("when", "언제", gap.head)
    if word.tail not in ("", "에", "에는") or _AFTER_A_DATE.fullmatch(gap.following.stem):
        return None
    if is_postposition(gap.following):
        return None
    # In "2010년 월드컵 이후" and "2010년 대회에서" the date only names the noun.
    noun = next((w for w in words[gap.head + 1 :] if w.tail or not joins_next(w)), word)
    may_modify = not word.tail and not word.comma and noun.is_nominal and not noun.is_predicate
    is_occasion = noun.stem.endswith(_EVENTS) or _AFTER_A_DATE.fullmatch(noun.stem)
    is_attribute = not noun.is_name and (noun.tail.endswith("의") or noun.stem in ATTRIBUTES)
    if may_modify and (is_occasion or is_attribute):
        return None
    is_year = re.fullmatch(r"\d+년", word.stem)
    return gap.ask("when", "몇 년에" if is_year else "언제", gap.head, "")


def _where(gap: Gap) -> Draft | None:
    tail = gap.word.tail
    if not gap.is_whole or is_postposition(gap.following):
        return None
    # A second place, or the end of a stretch, would leave unclear what is asked.
    if (
        tail == "에서"
        and sum(word.tail in ("에서", "까지") and word.label != DATE for word in gap.words) > 1
    ):
        return None
    verb = next((word for word in gap.words[gap.head + 1 :] if word.is_predicate), gap.word)
    is_place = gap.label in (PLACE, ORGANIZATION) or is_common_place(gap.word)
    is_setting = tail == "에서" or (tail in ("에", "로", "으로") and locates(verb))
    if gap.is_in_definition and not gap.is_predicate and verb is gap.words[-1]:
        return None
    if (is_place and is_setting) or (gap.label == PLACE and gap.is_predicate):
        return gap.ask("where", "어디", gap.start)
    return None


def _what(gap: Gap) -> Draft | None:
    if gap.label or not gap.is_whole or not is_thing(gap.word) or is_postposition(gap.following):
        return None
    is_object = gap.word.tail in OBJECT_PARTICLES and gap.following.has("VV", "XSV")
    is_definite = gap.word.is_name or gap.word.stem.endswith(("상", "훈장", "학위"))
    if not is_object or gap.is_in_definition or (is_vague(gap.following) and not is_definite):
        return None
    draft = gap.ask("what", "무엇", gap.start)
    return replace(draft, merit=draft.merit + is_definite)


def _definition(gap: Gap) -> Draft | None:
    """All that stands between a topic and the copula is the answer."""
    subject = gap.subject
    if not gap.is_predicate or subject is None or gap.words[subject].tail not in TOPIC_PARTICLES:
        return None
    said = gap.words[subject + 1 :]
    has_clause = any(
        w.last.tag == "EC" or w.comma or is_topic(w) or w.label == AMOUNT for w in said[:-1]
    )
    if has_clause or len(said) > _MAX_DEFINITION_WORDS or gap.word.label not in ("", QUOTED):
        return None
    if gap.word.head.tag not in ("NNG", "NNP", "SL") or gap.word.stem in _CIRCUMSTANCES:
        return None
    label = label_of(gap.words[: subject + 1])
    is_apposed = any(
        a.tail in ("로", "으로", "로서") and not b.is_predicate for a, b in pairwise(said)
    )
    has_subject = any(a.last.tag == "JKS" and b is gap.word for a, b in pairwise(said))
    if is_apposed or has_subject or any(word.tail in ("부터", "까지", "보다") for word in said):
        return None
    if not (can_be_person(gap.word) if label == PERSON else is_thing(gap.word)):
        return None
    if gap.word.head.tag == "NNP" and gap.word.label != QUOTED:  # may as well be a who or a where
        return None
    is_place = label in (PLACE, ORGANIZATION) and can_be_place(gap.word)
    asking = "어떤 사람" if label == PERSON else "어떤 곳" if is_place else "무엇"
    return gap.ask("what", asking, subject + 1)

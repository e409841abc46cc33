"""Reasons to say nothing, although a clause shares its words with the claim."""

from ..syntax.matching import differ_in_voice, is_weak
from ..syntax.terms import Term
from .alignment import Alignment, Link
from .figures import is_another_figure

# What stands before one of these did not happen, or is left out.
_SETTING_ASIDE = (
    "실패 포기 취소 무산 거부 거절 금지 부인 중단 철회 보류 연기 미루다 꺼리다 반대 제외 빼다 대신 "
    "달리 어렵다 힘들다 불가능 거짓 거짓말 소문 검토 고려 준비 시도 추진 약속 제안 권하다 요구 요청"
)
# Two people can each be 의사, but not each 주인.
_UNIQUE = "가장 제일 최초 최대 최고 유일 수도 주인 저자 감독 대표 사장 회장 창업자 설립자"
_WITHOUT_EXCEPTION = ("매일", "모든", "모두", "항상", "언제나", "전부")
_THEN_AND_NOW = "지금 현재 이제 오늘날 원래 과거 예전 한때"


def is_about_something_else(alignment: Alignment) -> bool:
    """Whether the clause neither bears the claim out nor speaks against it."""
    main, stated = alignment.main, alignment.stated
    content = [link for link in alignment.links if link.is_content]
    agreed = [link for link in content if not link.conflict]
    return (
        any(link.rival or not link.found for link in agreed)
        or not any(link.is_local for link in agreed)
        or not (main.reach == "clause" or main.conflict or is_weak(main.term))
        or stated.mood != main.term.mood
        or any(_is_set_aside(link, alignment) for link in alignment.links)
        or _is_about_another(alignment, agreed)
        or _is_narrow_denial(alignment)
        or _is_outdated(alignment)
        or _has_another_agent(alignment)
        or _is_conditional(alignment)
        or any(is_another_figure(link, alignment) for link in content)
        or _is_yet_to_happen(alignment)
        or any(_is_introduced_later(link, alignment) for link in content)
    )


def is_unproven(alignment: Alignment) -> bool:
    """Whether part of a claim that nothing contradicts is still not borne out."""
    return _is_another_relation(alignment) or any(
        _is_borrowed(link, alignment) or _lacks_qualifier(link) for link in alignment.links
    )


def _is_set_aside(link: Link, alignment: Alignment) -> bool:
    """As in 여는 데 실패했다, 기차 대신 and 열었다는 것은 사실이 아니다."""
    sentence = alignment.clause.sentence
    if link.found is None or link.found not in sentence[:-1]:
        return False
    following = sentence[sentence.index(link.found) + 1]
    if any(each.found is following for each in alignment.links):
        return False
    is_denial = is_weak(following) and following.is_negated and link.found is alignment.stated
    return is_denial or following.key in _SETTING_ASIDE.split()


def _is_about_another(alignment: Alignment, agreed: list[Link]) -> bool:
    """That 윤서아 is 의사 leaves open whether 김민준 is, and 한강의 유량 is not 금강의 유량."""
    links, predicate = alignment.links, alignment.main.term
    if any(link.term.key in _UNIQUE.split() for link in links):
        return False
    changed = [link.term for link in links if link.conflict not in (None, "number")]
    if any(term.role == "than" or _narrows_subject(term) for term in changed):
        return True
    if not alignment.stated.is_past and any(term.role == "object" for term in changed):
        return True  # an app that supports 안드로이드 may support 아이폰 too
    is_state = predicate.is_copular or predicate.is_adjective or is_weak(predicate)
    return any(term.role == "subject" for term in changed) and (is_state or len(agreed) < 2)


def _narrows_subject(term: Term) -> bool:
    """As 구미 and 공장 do in 구미 공장의 가동이."""
    head = term
    while head.role == "owner" and head.governor:
        head = head.governor
    return head.role == "subject" and (head is not term or not term.is_head)


def _is_introduced_later(link: Link, alignment: Alignment) -> bool:
    """보증 기간은 1년이다 is not about the 배터리 of the next sentence."""
    return (
        link.found is not None
        and _narrows_subject(link.term)
        and link.found.start >= alignment.clause.end
    )


def _is_conditional(alignment: Alignment) -> bool:
    """A rule for 회원만, 변심인 경우 or 2시간까지 does not answer for every case."""
    stated, clause = alignment.stated, alignment.clause
    keys = {link.term.key for link in alignment.links}
    if keys & set(_WITHOUT_EXCEPTION) and any(
        term.key in {"제외", "빼다"} - keys for term in clause.sentence
    ):
        return True
    rivals = [link.rival for link in alignment.links]
    return not stated.is_past and any(
        term.is_only
        or term.key == "경우"
        or (stated.is_copular and term.quantity and term.quantity.is_open)
        for term in alignment.others
        if term in clause.terms and term not in rivals
    )


def _is_yet_to_happen(alignment: Alignment) -> bool:
    """다음 달 출시된다 does not say 출시됐다. Only a sentence's last verb must show its tense."""
    stated = alignment.stated
    is_event = stated.is_predicate and not (stated.is_copular or stated.is_adjective)
    is_present = stated is alignment.clause.sentence[-1] and not stated.is_past
    return is_event and is_present and not is_weak(stated) and alignment.main.term.is_past


def _is_narrow_denial(alignment: Alignment) -> bool:
    """월요일에 열지 않는다 says nothing of other days, nor 개봉한 상품은 안 된다 of other goods."""
    stated, found = alignment.stated, [link.found for link in alignment.links if link.found]
    return stated.is_negated and any(
        (term.role == "place" and term.predicate is stated)
        or (not stated.is_past and _restricts(term) and term.governor in found)
        for term in alignment.others
    )


def _restricts(term: Term) -> bool:
    return term.is_modifier or (term.is_nominal and not term.is_head)


def _is_outdated(alignment: Alignment) -> bool:
    """부산에 있었으나 지금은 … does not answer for the present."""
    is_contrasted = any(term.key in _THEN_AND_NOW.split() for term in alignment.clause.sentence)
    return is_contrasted and alignment.stated.is_past and not alignment.main.term.is_past


def _has_another_agent(alignment: Alignment) -> bool:
    """철수가 영희를 죽였다 is neither 철수가 죽었다 nor 영희가 죽였다."""
    main = alignment.main
    claimed, stated = main.term, main.found
    subject = next((link for link in alignment.links if link.is_subject), None)
    if stated is None or subject is None or subject.found is None or claimed.is_copular:
        return False
    role, governor = subject.found.role, subject.found.governor
    if role == "owner":  # it was 철수의 동생
        return governor in alignment.others and governor is not None and governor.role == "subject"
    if differ_in_voice(claimed, stated):
        terms = [*alignment.clause.terms, *(link.term for link in alignment.links)]
        has_object = any(t.role == "object" and t.governor in (claimed, stated) for t in terms)
        return has_object and role == "subject"
    # In 서점은 언제 열었나, the topic is the object.
    may_be_object = subject.term.is_topic and subject.term.kind == "noun" and not main.is_opposite
    return role in ("object", "goal") and governor is stated and not may_be_object


def _is_another_relation(alignment: Alignment) -> bool:
    """윤서아는 서점을 열었다 does not make 윤서아 a 서점, nor does 개업을 알렸다 say 개업했다."""
    main, stated = alignment.main, alignment.stated
    if main.found in (None, stated) or is_weak(main.term) or is_weak(stated) or stated.is_copular:
        return False
    if not main.term.is_copular:
        return main.term.is_predicate
    is_cleft = any(link.found is stated for link in alignment.links)
    return (
        not is_cleft
        and main.found is not None
        and main.found.role in ("object", "place", "with", "than")
    )


def _is_borrowed(link: Link, alignment: Alignment) -> bool:
    """Whether a term that is found outside the clause belongs to another event."""
    if link.found is None or link.is_local:
        return False
    event = link.found.predicate
    if any(each.term is link.term.predicate and each.found is event for each in alignment.links):
        return False
    is_argument = link.term.is_head and link.term.role in ("place", "goal", "object", "with")
    is_joint_subject = link.is_subject and link.term.is_listed
    return event.is_negated or bool(event.mood) or is_argument or is_joint_subject


def _lacks_qualifier(link: Link) -> bool:
    """The passage must bear out 가장, 혼자 and 만 too."""
    if link.found is None:
        return link.term.kind == "adverb" and not link.conflict
    return link.term.is_only and not link.found.is_only

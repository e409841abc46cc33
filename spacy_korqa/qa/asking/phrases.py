"""Where a noun phrase starts, and which one is a clause's subject."""

from itertools import pairwise

from .atoms import DATE
from .words import SUBJECT_PARTICLES, TOPIC_PARTICLES, Word, word_list

# Nouns that close an adverbial without a particle, and so do not modify the noun after them.
_ADVERBIAL_NOUNS = word_list(
    "시즌 후 뒤 이후 이전 이래 직후 직전 때 당시 동안 현재 오늘날 최근 결과 경우 가운데 "
    "도중 이상 다음 만큼 대신 사실 보통 원래 본래 처음 과거 올해 지난해 작년 내년 이날 "
    "오늘 어제 한때 훗날 이듬해 매년 평소 이번 시절 말 초 무렵 채 데 바 지 정도 가량 "
    "결국 실제 최종 적극 전격 본격 공식 정식 전액 대부분"
)
# Verbs that serve as postpositions: 에 대해, 을 통해.
_POSTPOSITIONS = word_list(
    "대하 관하 의하 위하 통하 따르 인하 비하 비롯 걸치 불구 향하 더불 반하 앞두 두 힘입 맞 잇 들"
)
PLANS = ("예정", "계획", "방침", "전망")
_SWITCHES_SUBJECT = ("자", "니", "으니", "면", "으면")
_NOT_SUBJECTS = word_list("란 수 적 바 데 때 후 뒤 이후 동안 현재 당시 지금 오늘날 올해 이번 경우")


def is_postposition(word: Word) -> bool:
    return word.is_predicate and word.morphs[0].form in _POSTPOSITIONS and not word.has("EP", "EF")


def ends_clause(words: list[Word], i: int) -> bool:
    """Whether a verb links its clause to the next, rather than to an auxiliary."""
    word = words[i]
    if (
        word.last.tag != "EC"
        or not word.is_predicate
        or is_postposition(word)
        or i + 1 == len(words)
    ):
        return False
    following = words[i + 1]
    is_adverb = word.last.form == "게"
    return not is_adverb and not following.first.tag.startswith("VX")


def count_clause_ends(words: list[Word], start: int = 0, end: int | None = None) -> int:
    return sum(ends_clause(words, i) for i in range(len(words))[start:end])


def embeds(word: Word) -> bool:
    """Whether the word ends a clause that is only a part of a noun phrase."""
    return word.has("ETM", "ETN") and not is_postposition(word)


def joins_next(word: Word) -> bool:
    """Whether the word belongs to the noun phrase after it, relative clauses aside."""
    if word.last.tag in ("JKG", "JC", "MM", "XPN") or word.text in ("및", "또는", "혹은", "·"):
        return True
    is_adverbial = word.label in (DATE, "DT", "TI") or word.head.form in _ADVERBIAL_NOUNS
    return word.is_nominal and not word.tail and not is_adverbial


def phrase_start(words: list[Word], head: int) -> int:
    start = head
    while start and joins_next(words[start - 1]):
        start -= 1
    return start


def is_modified(words: list[Word], start: int) -> bool:
    """Whether what comes before may be a part of the phrase: where that begins is unknown."""
    if not start:
        return False
    before = words[start - 1]
    is_linked = before.tail in ("와", "과", "이자", "자", "이나", "나") or before.text == "그리고"
    is_closed = before.is_nominal or before.last.tag.startswith(("J", "MA", "EC", "XSM"))
    return is_linked or not is_closed or before.last.tag == "ETM"


def is_topic(word: Word) -> bool:
    return word.tail in TOPIC_PARTICLES and _can_be_subject(word)


def has_rival_subjects(words: list[Word]) -> bool:
    """Two topics, or a subject just before one: a question would not show whose verb is whose."""
    topics = [i for i, word in enumerate(words) if is_topic(word)]
    if len(topics) != 1:
        return bool(topics)
    opening = words[: topics[0]]
    return any(w.last.tag == "JKS" for w in opening) and not any(w.is_predicate for w in opening)


def has_inner_subject(words: list[Word]) -> bool:
    """Besides that of an adjective, as in 키가 큰."""
    return any(a.last.tag == "JKS" and not b.has("VA", "XSA") for a, b in pairwise(words))


def has_other_topic(words: list[Word]) -> bool:
    return any(word.is_nominal and word.tail.endswith(("는", "도")) for word in words[:-1])


def find_subject(words: list[Word]) -> int | None:
    """The first topic, or else the first subject that is not inside a noun phrase."""
    for i, word in enumerate(words[:-1]):
        if is_topic(word):
            return i
    for i, word in enumerate(words[:-1]):
        if word.tail in SUBJECT_PARTICLES and word.last.tag != "JKC" and _can_be_subject(word):
            verbs = (w for w in words[i + 1 :] if w.is_predicate and not is_postposition(w))
            verb = next(verbs, words[-1])
            is_complement = verb is words[i + 1] and verb.morphs[0].form in ("되", "아니")
            is_main = verb is words[-1] or not (embeds(verb) or verb.last.form in _SWITCHES_SUBJECT)
            if not is_complement and (is_main or (i == 0 and embeds(verb) and _acts(words))):
                return i
    return None


def _acts(words: list[Word]) -> bool:
    """Whether a name that opens a report is more likely its subject than a relative clause's."""
    return words[0].label == "OG" and not words[-1].has("VCP")


def _can_be_subject(word: Word) -> bool:
    return word.is_nominal and word.label not in (DATE, "DT") and word.stem not in _NOT_SUBJECTS


def without_modal(words: list[Word]) -> list[Word]:
    """Less a closing 할 수 있다 or 할 예정이다, which only looks like a relative clause."""
    if len(words) > 2 and words[-2].stem == "수":
        return words[:-3]
    return words[:-2] if words and words[-1].stem in PLANS else words

"""Whether two terms mean the same, the opposite, or exclude each other."""

from typing import Literal

from ...text.lexicon import Lexicon
from .terms import Term, root

Relation = Literal["same", "near", "opposite"]

# Words that carry little of a claim: 서점은 부산에 있다, 서점을 연 사람.
_WEAK_WORDS = (
    "있다 하다 되다 이다 맞다 사실 사람 인물 곳 때 경우 말 말하다 가지다 갖다 지니다 의미 뜻 "
    "부르다 불리다 일컫다 속하다 해당 존재 위치 종류 일종 용어 이름 보다 알리다 당하다 나타나다 "
    "따르다 정도 현재 중 가 바 일 속 당시 일반"
)
_WEAK = frozenset(_WEAK_WORDS.split())
_WEIGHTS = {"name": 1.2, "number": 1.2, "noun": 1.0, "verb": 1.0, "adverb": 0.5}
_WEAK_WEIGHT = 0.2
_NEGATING_PREFIXES = ("불", "비", "무", "미", "부", "반")
_VOICE_SUFFIXES = ("이다", "히다", "리다", "기다")
# Of each set, a thing is only one.
_EXCLUSIVE_SETS = (
    "봄 여름 가을 겨울",
    "월요일 화요일 수요일 목요일 금요일 토요일 일요일",
    "동쪽 서쪽 남쪽 북쪽",
    "동부 서부 남부 북부 중부",
    "어제 오늘 내일 모레",
    "작년 올해 내년",
    "아침 점심 저녁 새벽",
    "고체 액체 기체",
    "흰색 검은색 빨간색 파란색 노란색 초록색 보라색 갈색 회색 주황색 분홍색",
    "하얗다 까맣다 빨갛다 파랗다 노랗다",
    "아버지 어머니 아들 딸 형 누나 동생 남편 아내 할아버지 할머니 삼촌 조카",
    "초등학교 중학교 고등학교 대학교",
    "금메달 은메달 동메달",
    "포유류 조류 파충류 양서류 어류 곤충",
    "동물 식물",
)
_EXCLUSIVE = {word: i for i, words in enumerate(_EXCLUSIVE_SETS) for word in words.split()}
# A city lies in a country and a country in a continent, so only two of a size exclude each other.
_REGIONS = (
    "아시아 유럽 아프리카 아메리카 북아메리카 남아메리카 오세아니아 동아시아 동남아시아 북미 "
    "남미 중동",
    "한국 대한민국 북한 일본 중국 대만 몽골 인도 태국 베트남 필리핀 인도네시아 러시아 미국 "
    "캐나다 멕시코 브라질 아르헨티나 칠레 영국 프랑스 독일 이탈리아 스페인 포르투갈 네덜란드 "
    "벨기에 스위스 오스트리아 스웨덴 노르웨이 덴마크 핀란드 폴란드 그리스 터키 이란 이집트 호주 "
    "뉴질랜드 헝가리 체코 아일랜드",
    "경기도 강원도 충청도 충청북도 충청남도 전라도 전라북도 전라남도 경상도 경상북도 경상남도 "
    "제주도",
)
_REGION_SIZES = {name: size for size, names in enumerate(_REGIONS) for name in names.split()}


def is_weak(term: Term) -> bool:
    return term.key in _WEAK


def weight(term: Term) -> float:
    return _WEAK_WEIGHT if is_weak(term) else _WEIGHTS[term.kind]


class Matcher:
    """One term of a question, to be compared with those of a passage."""

    def __init__(self, term: Term, lexicon: Lexicon) -> None:
        self.term = term
        forms = (term.key, f"{term.key}하다")
        self._synonyms = {root(word) for form in forms for word in lexicon.synonyms(form)}
        self._antonyms = {root(word) for form in forms for word in lexicon.antonyms(form)}
        self._antonyms |= {
            root(synonym)
            for word in sorted(self._antonyms)
            for form in (word, f"{word}하다")
            for synonym in lexicon.synonyms(form)
        } | {root(word) for synonym in self._synonyms for word in lexicon.antonyms(synonym)}

    def relation(self, other: Term, passage: str) -> Relation | None:
        ours, key = self.term, self.term.key
        if ours.quantity or other.quantity:
            agrees = ours.quantity and other.quantity and other.quantity.implies(ours.quantity)
            return "same" if agrees else None
        if key == other.key or other.key in self._synonyms:
            return "same"
        if (
            other.key in self._antonyms
            or _is_prefixed(key, other.key)
            or _is_prefixed(other.key, key)
        ):
            return "opposite"
        if "verb" in (ours.kind, other.kind):
            return "near" if differ_in_voice(ours, other) else None
        # Kiwi may cut a compound differently in the two texts.
        onward = passage[other.start : other.end + len(key) + 1].replace(" ", "").lower()
        if len(key) > 1 and 0 <= onward.find(key) < len(other.key):
            return "same" if len(key) > len(other.key) else "near"
        return None


def differ_in_voice(one: Term, other: Term) -> bool:
    """As 열다 and 열리다 do, or 체포하다 and 체포되다."""
    if one.key == other.key:
        return one.is_passive != other.is_passive
    short, long = sorted((one.key, other.key), key=len)
    return one.kind == other.kind and long in [short[:-1] + suffix for suffix in _VOICE_SUFFIXES]


def are_exclusive(claimed: Term, stated: Term) -> bool:
    """Whatever their place in the sentence: two dates, two seasons, two countries."""
    if claimed.quantity and stated.quantity:
        return stated.quantity.excludes(claimed.quantity)
    return any(
        claimed.key in table and table[claimed.key] == table.get(stated.key)
        for table in (_EXCLUSIVE, _REGION_SIZES)
    )


def share_unit(one: Term, other: Term) -> bool:
    return bool(one.quantity and other.quantity and one.quantity.unit == other.quantity.unit)


def may_contain(one: Term, other: Term) -> bool:
    return _REGION_SIZES.get(one.key) != _REGION_SIZES.get(other.key)


def may_abbreviate(one: Term, other: Term) -> bool:
    """As 한은 does 한국은행."""
    short, long = sorted((one.key, other.key), key=len)
    syllables = iter(long)
    return short[0] == long[0] and all(syllable in syllables for syllable in short)


def _is_prefixed(word: str, base: str) -> bool:
    return len(base) > 1 and word[1:] == base and word.startswith(_NEGATING_PREFIXES)

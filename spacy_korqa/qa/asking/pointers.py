"""Words that make sense only after the sentence before."""

from .phrases import is_topic, phrase_start
from .words import TOPIC_PARTICLES, Word, word_list

_POINTING_WORDS = word_list(
    "이 그 저 이런 그런 이러한 그러한 이같은 이같이 이렇게 그렇게 해당 이번 이날 이때 그때 "
    "당시 그해 이듬해 동년 번째 필자 앞부분 뒷부분 당초 같은해 어느 그만 나머지 전자 후자 "
    "다음 아래 위 이중 그중 이곳 그곳 이후 이전 양국 양측 둘 마찬가지 반대 또 또한 역시 "
    "첫째 둘째 셋째 이밖 그외 이외 전날 다음날 다음해 동사 앞 본 이상 그대로"
)
_RELATIVE_NOUNS = ("이후", "이전", "이상", "당시", "다음", "앞", "위", "아래", "반대")
# Nouns that need an owner.
ATTRIBUTES = word_list(
    "기호 초명 인구 면적 수도 본관 본명 호 자 시호 아호 이름 명칭 약칭 학명 별명 부친 "
    "모친 아버지 어머니 본사 본부 길이 높이 몸길이 몸무게 종교 고향 소재지 공용어 직업 국적 "
    "소속 포지션 장르 딸 아들 부인 아내 남편 직원 매출 목표 목적 특징"
)
_SELF_CONTAINED_PRONOUNS = ("자신", "자기", "누구", "아무")


def points_elsewhere(words: list[Word]) -> bool:
    if words[-1].stem == "때문":  # explains the sentence before
        return True
    for i, word in enumerate(words):
        if word.first.tag == "NP" and word.first.form not in _SELF_CONTAINED_PRONOUNS:
            return True
        has_owner = phrase_start(words, i) < i and not words[i - 1].comma
        if word.stem in ATTRIBUTES and is_topic(word) and not has_owner:
            return True
        # "X 같은 도시" compares, where "같은 날" points back.
        if word.text in ("다른", "같은") and (not i or words[i - 1].tail in TOPIC_PARTICLES):
            return True
        # "2020년 이후" is complete, where "이후" alone is not.
        follows_noun = i and words[i - 1].is_nominal and not words[i - 1].tail
        is_complete = follows_noun and word.stem in _RELATIVE_NOUNS
        if word.stem in _POINTING_WORDS and not is_complete:
            return True
    return False

"""How-many questions, which keep the amount's unit."""

from .atoms import AMOUNT, AMOUNT_PATTERN
from .drafts import Draft
from .gap import Gap
from .phrases import is_modified, is_topic
from .words import OBJECT_PARTICLES, SUBJECT_PARTICLES, Word

_HOW_MUCH = {
    **dict.fromkeys(["원", "달러", "유로", "위안", "엔"], "얼마"),
    "일": "며칠",
    "%": "몇 퍼센트",
}
# 3대 기업 and 2회 대회 are ranks, not counts.
_ALSO_ORDINAL = ("대", "회", "번", "장", "세", "편", "권", "년", "일", "분", "주")
_LIMITS = ("동안", "이내", "이상", "이하", "안", "만", "정도", "뒤", "후", "전", "연속")


def how_many(gap: Gap) -> Draft | None:
    word, words = gap.word, gap.words
    match = AMOUNT_PATTERN.fullmatch(word.stem.removesuffix("간"))
    if (
        not match
        or word.morphs[0].form != match[0]
        or (word.label != AMOUNT and match[0] == word.stem)
    ):
        return None
    unit, before = match["unit"], words[gap.head - 1] if gap.head else Word("")
    in_range = (
        word.tail in ("부터", "에서") or before.label in (AMOUNT, "QT") or before.text in "~-∼"
    )
    if (gap.head and in_range) or gap.following.label in (AMOUNT, "QT") or word.comma:
        return None
    if unit == "세" and before.is_name:  # 헨리 8세
        return None
    is_measured = gap.following.stem in _LIMITS or word.stem.endswith("간")
    is_counted = word.tail in (*SUBJECT_PARTICLES, *OBJECT_PARTICLES, "의") or gap.is_predicate
    if unit in _ALSO_ORDINAL and not is_measured and not (is_counted and unit != "년"):
        return None
    if (
        not word.tail
        and not is_measured
        and gap.following.is_nominal
        and not gap.following.is_predicate
    ):
        return None
    is_known = is_topic(gap.following) and word.tail == "의"  # 여섯 명의 판관은
    if is_known or word.tail.endswith(("는", "은", "도", "나")) or is_modified(words, gap.head):
        return None
    asking = _HOW_MUCH.get(unit, f"몇 {unit}") + word.stem[match.end() :]
    if asking == "얼마" and word.tail in ("의", ""):
        asking = f"몇 {unit}"
    return gap.ask("how_many", asking, gap.head)

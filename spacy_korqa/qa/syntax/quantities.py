"""Numbers and dates as ranges, so that 120명 agrees with 100명 이상 and 1994년 with 1990년대."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...text.morphemes import Morpheme

_DIGITS = {
    word: value
    for series in (
        "일 이 삼 사 오 육 칠 팔 구",
        "하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉",
        "한 두 세 네",
        "첫째 둘째 셋째 넷째",
        "첫",
    )
    for value, word in enumerate(series.split(), start=1)
}
_TENS = "열 스물 서른 마흔 쉰 예순 일흔 여든 아흔"
_NUMERALS = _DIGITS | {"스무": 20} | {word: 10 * n for n, word in enumerate(_TENS.split(), start=1)}
_POWERS = {"십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8, "조": 10**12}
_NUMERAL = re.compile("|".join([r"\d+(?:\.\d+)?", *sorted(_NUMERALS | _POWERS, key=len)[::-1]]))
_SAME_UNITS = {
    "살": "세",
    "년도": "년",
    "퍼센트": "%",
    "프로": "%",
    "%포인트": "%p",
    "퍼센트포인트": "%p",
    "미터": "m",
    "킬로미터": "km",
    "센티미터": "cm",
    "킬로그램": "kg",
    "달": "개월",
    "사람": "명",
    "가지": "개",
    "회": "번",
    "차례": "번",
}
_TWO_PART_UNITS = ("년대", "번째", "%p", "%포인트", "퍼센트포인트")
_MINUS = re.compile(r"(?:(?<![^\s(])[-−]|영하\s?|마이너스\s?)$")
_MINUTES = re.compile(r"\s?(?:(\d+)분|반(?![가-힣])|반(?=[이을은만동]))")
_PARTICLE = "(?:[이가을를은는도]|에)?"
_BOUND = re.compile(
    rf"(?P<least>\s?(?:이상|이후|이래|부터))|(?P<most>\s?(?:이하|이내|까지))"
    rf"|(?P<over>{_PARTICLE}\s?(?:넘|초과)|\s?보다\s(?:더\s)?(?:많|크|큰|높|길|긴|무거|늦|나중|뒤))"
    r"|(?P<under>\s?(?:미만|이전)|\s?보다\s(?:더\s)?(?:적|작|낮|짧|가벼|먼저|일찍|앞))"
    r"|(?P<about>\s?(?:정도|가량|쯤|내외|안팎|남짓|무렵)|경)"
)
_ROUGH = 0.1  # how far 약 100 may lie from 100
_ROUGH_YEARS = 3
_ROUNDING = 0.07  # how far a round figure may lie from the one that it stands for
_EDGES = ("부터", "까지")


class Quantity(NamedTuple):
    value: float
    low: float
    high: float
    unit: str
    edge: str = ""  # 부터 or 까지

    @property
    def is_open(self) -> bool:
        return math.isinf(self.high - self.low)

    def implies(self, claimed: "Quantity") -> bool:
        if self.unit != claimed.unit or self.excludes(claimed):
            return False
        if claimed.edge or (self.is_open and claimed.is_open):
            # A limit bears out no other: what is allowed 7일 이내 is not allowed 10일 이내.
            is_inside = claimed.low <= self.low and self.high <= claimed.high
            return self.value == claimed.value and is_inside
        is_restated = self.value == claimed.value and not claimed.is_open
        return is_restated or (claimed.low <= self.low and self.high <= claimed.high)

    def excludes(self, claimed: "Quantity") -> bool:
        if self.unit != claimed.unit or self._may_be_written_as(claimed):
            return False
        if self.edge and self.edge == claimed.edge:
            return self.value != claimed.value
        return self.high < claimed.low or claimed.high < self.low

    def _may_be_written_as(self, claimed: "Quantity") -> bool:
        """12조 3000억 as 12조, 8.5% as 8%, and 오후 3시 as 15시."""
        gap = abs(self.value - claimed.value)
        if self.unit == "시":
            return gap == 12
        digits = f"{claimed.value:.0f}"
        step = 10 ** (len(digits) - len(digits.rstrip("0")))
        is_round = claimed.value.is_integer() and (step >= _POWERS["만"] or gap < 1)
        return is_round and not claimed.is_open and 0 < gap < min(step, _ROUNDING * claimed.value)


def read_quantity(
    text: str, morphemes: Sequence[Morpheme], first: int
) -> tuple[Quantity, int] | None:
    """The quantity that starts at a morpheme, and the index of the morpheme after it."""
    after = first
    while after < len(morphemes) and _continues_number(morphemes, first, after):
        after += 1
    if after == first:
        return None
    start = morphemes[first].start
    written = text[start : morphemes[after - 1].end]
    value, unit = _value(written), ""
    if after < len(morphemes) and _is_unit(morphemes[after], morphemes[after - 1]):
        unit = morphemes[after].lemma.lower()
        after += 1
        if after < len(morphemes) and unit + morphemes[after].lemma in _TWO_PART_UNITS:
            unit += morphemes[after].lemma
            after += 1
    unit = _SAME_UNITS.get(unit, unit)
    if _MINUS.search(text, max(start - 5, 0), start):
        value = -value
    if unit == "시간" and (minutes := _MINUTES.match(text, morphemes[after - 1].end)):
        value += int(minutes[1] or 30) / 60
        after = sum(morpheme.start < minutes.end() for morpheme in morphemes)
    low = high = value
    if unit == "세기":
        value = low = 100 * (value - 1)
        high, unit = low + 100, "년"
    elif unit == "년대":
        high, unit = value + (9 if value % 100 else 99), "년"
    bound = _BOUND.match(text, morphemes[after - 1].end)
    kind = bound.lastgroup if bound else None
    if bound and after < len(morphemes) and morphemes[after].tags[0].startswith("N"):
        after += 1  # 이상 is part of the quantity
    if kind == "about" or "여" in written[-1] or text.endswith(("약 ", "약"), 0, start):
        slack = _ROUGH_YEARS if unit == "년" and value > 1000 else _ROUGH * abs(value)
        low, high = low - slack, high + slack
    if kind in ("least", "over"):
        low, high = low if kind == "least" else math.nextafter(high, math.inf), math.inf
    elif kind in ("most", "under"):
        low, high = -math.inf, high if kind == "most" else math.nextafter(low, -math.inf)
    if span := re.search(
        r"(\d+(?:\.\d+)?)[^\s\d]{0,2}\s?[~∼–-]\s?$", text[max(start - 12, 0) : start]
    ):
        low = min(low, float(span[1]))
    if re.search(r"\d [.,]?$", text[max(start - 3, 0) : start]):
        low, high = -math.inf, math.inf  # A line end may have cut 9500 into 95 and 00.
    edge = bound[0].strip() if bound and bound[0].strip() in _EDGES else ""
    return Quantity(value, low, high, unit, edge), after


def _continues_number(morphemes: Sequence[Morpheme], first: int, index: int) -> bool:
    morpheme = morphemes[index]
    tag = morpheme.tags[0]
    if index == first:
        is_numeral = tag in ("NR", "MM") and not _NUMERAL.sub("", morpheme.lemma)
        # As determiners these mean "this", "fully" and "former".
        is_article = tag == "MM" and morpheme.lemma in ("이", "만", "구")
        return (tag == "SN" and bool(_NUMERAL.match(morpheme.lemma))) or (
            is_numeral and not is_article
        )
    previous = morphemes[index - 1]
    if tag == "XSN":
        return morpheme.lemma == "여"
    if tag == "SN":
        return previous.lemma[-1] in _POWERS
    return (
        tag in ("NR", "MM")
        and not _NUMERAL.sub("", morpheme.lemma)
        and (previous.end == morpheme.start or morpheme.lemma[0] in _POWERS)
    )


def _is_unit(morpheme: Morpheme, number: Morpheme) -> bool:
    if morpheme.tags[0] == "NNB" or morpheme.lemma in _SAME_UNITS:
        return True
    is_close = morpheme.start == number.end or number.tags[0] != "SN" or morpheme.tags[0] == "SL"
    return is_close and morpheme.tags[0] in ("NNG", "SL", "SW")


def _value(written: str) -> float:
    """2만 8천 is 28,000, and 스물두 is 22."""
    total = group = digits = 0.0
    for part in _NUMERAL.findall(written.replace(",", "")):
        power = _POWERS.get(part)
        if power is None:
            digits += _NUMERALS.get(part) or float(part)
        elif power < _POWERS["만"]:
            group, digits = group + (digits or 1) * power, 0
        else:
            total, group, digits = total + (group + digits or 1) * power, 0, 0
    return total + group + digits

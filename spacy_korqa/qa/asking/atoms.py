"""The parts of a sentence that a question takes or leaves whole: titles, names, dates, amounts."""

import re
from typing import NamedTuple

PERSON, PLACE, ORGANIZATION = "PS", "LC", "OG"
NAMES = (PERSON, PLACE, ORGANIZATION)
QUOTED, DATE, AMOUNT, OTHER_NAME = "quoted", "date", "amount", "name"

_QUOTE_MARKS = ("《》", "〈〉", "<>", "「」", "『』", "“”", "‘’", '""', "''")
_QUOTED = re.compile("|".join(f"{pair[0]}[^{pair[1]}]+{pair[1]}" for pair in _QUOTE_MARKS))
_DATE_OPENING = (
    "기원전|서기|지난해|지난달|지난|오는|올해|내년|작년|이달|다음 ?달|매년|매월|매주|매일|평일"
)
_DATE_PART = (
    r"(?:\d{3,4}년대?|(?<=[전기] )\d\d?년|\d\d?세기|\d\d?월|(?<=[월난는달] )\d\d?일"
    r"|[월화수목금토일]요일|(?:(?:오전|오후|새벽|아침|저녁|밤) )?\d\d?시(?!간)(?: \d\d?분)?)"
)
_DATE_CLOSING = (
    " ?(?:[초중후전]반|[초중하상]순|[초말중]엽|초|말|봄|여름|가을|겨울|경|쯤|께|무렵)"
    "(?=[ ,에부까의]|$)"
)
_DATE = re.compile(
    rf"(?<![\w,.])(?:(?:{_DATE_OPENING}) )*{_DATE_PART}(?: ?{_DATE_PART})*"
    rf"(?:{_DATE_CLOSING})?(?!간| 동안)"
)
# News gives a day of this month as a bare 3일, which elsewhere is a length of time.
_AFTER_A_LENGTH = "동안|이내|이상|이하|만|안에|뒤|후|전[에 ]|연속|정도|걸|소요"
_DAY = re.compile(rf"(?:(?<=[은는이가] )|^)[1-3]?\d일(?= (?!{_AFTER_A_LENGTH}))")
_UNITS = (
    "개월 개국 시간 퍼센트 달러 유로 위안 킬로미터 미터 km² km2 km kg cm m ㎞ ㎢ ㎏ % 원 엔 "
    "명 개 곳 권 편 대 척 마리 회 차례 번 건 표 석 골 점 톤 배 가지 종 장 곡 채 세 살 년 일 주 분"
)
_NUMBER = r"\d[\d,.]*+(?:[십백천만억조]++ ?\d[\d,.]*+)*+[십백천만억조]*여?"
_NATIVE_NUMBER = "(?:두|세|네|다섯|여섯|일곱|여덟|아홉|열)(?= )"
AMOUNT_PATTERN = re.compile(
    rf"(?<![\w,.])(?:{_NUMBER}|{_NATIVE_NUMBER}) ?(?P<unit>{'|'.join(_UNITS.split())})"
)


class Atom(NamedTuple):
    start: int
    end: int
    label: str


def find_atoms(text: str, entities: list[Atom]) -> list[Atom]:
    """Atoms in order. Where two overlap, the surer source wins."""
    found = [
        *(Atom(*match.span(), QUOTED) for match in _QUOTED.finditer(text)),
        *(entity for entity in entities if entity.label in (*NAMES, OTHER_NAME)),
        *(Atom(*match.span(), DATE) for match in _DATE.finditer(text)),
        *(Atom(*match.span(), DATE) for match in _DAY.finditer(text)),
        *(Atom(*match.span(), AMOUNT) for match in AMOUNT_PATTERN.finditer(text)),
        *(entity for entity in entities if entity.label not in NAMES),
    ]
    atoms: list[Atom] = []
    for atom in found:
        if all(atom.end <= kept.start or kept.end <= atom.start for kept in atoms):
            atoms.append(atom)
    return sorted(atoms)

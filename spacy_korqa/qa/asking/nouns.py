"""What kind of thing a noun names, and what a verb needs beside it."""

from .atoms import DATE, NAMES, ORGANIZATION, PERSON, QUOTED
from .words import Word, word_list

_TITLES = word_list(
    "씨 대표 회장 사장 교수 의원 장관 대통령 총리 감독 선수 작가 기자 박사 위원장 시장 "
    "지사 원장 팀장 부장 과장 실장 국장 소장 센터장 본부장 연구원 변호사 장군 왕 여왕 황제 "
    "천황 주교 신부 목사 선생 총재 총장"
)
_PEOPLE = _TITLES + word_list(
    "들 사람 아들 딸 자녀 아내 남편 부인 아버지 어머니 동생 친구 학생 직원 고객 후보 통령 "
    "범인 주민 시민 환자 군인 병사 배우 가수 제자 인재"
)
_PLACES = word_list(
    "페이지 사이트 앱 메뉴 화면 센터 매장 지점 창구 사무실 사무소 본사 공장 공원 병원 학교 "
    "도서관 박물관 미술관 회관 체육관 경기장 호텔 공항 광장 강당 회의실 편의점 우체국 자택"
)
_PLACE_KINDS = word_list(
    "도시 나라 국가 마을 지역 지방 섬 주 군 현 수도 항구 회사 기업 업체 기관 단체 은행"
)
# Objects that make one verb with the verb after them: nobody asks what somebody "drew" of 주목.
_IDIOMATIC = word_list(
    "이상 이하 사정 주목 영향 자리 역할 관심 인기 모습 입장 뜻 의미 이름 목숨 세상 생 "
    "눈길 힘 기반 바탕 중심 어려움 차이 관계 특징 활동 일 말 생각 평가 사랑 인정 도움 "
    "비판 비난 노력 손 발 눈 몸 마음 빛 막 문 길 뒤 가능성 계기 태도 성격 경향 형태 "
    "양상 목적 대상 시작 기록 사실 점 내용 의사 결과 성과 효과 시간 생활 삶 미소 심경 "
    "공중 수입 등 전체 일부 대부분 모두"
)
_LOCATING_VERBS = word_list(
    "있 위치 소재 자리 거주 살 머무르 머물 도착 정착 설립 세우 짓 가 오 묻히 안장 열 "
    "건설 설치 두 입학 진학 들어서 분포 서식 상륙 이주 이사 이전 옮기 떠나 망명 유학 출국 "
    "건너가 돌아오 돌아가 이동 천도 진출 문의 방문 제출 접수 신청 보관 보내 전시 소장 유배 "
    "파견 개설 건립 마련"
)
_COMPLETE_VERBS = word_list(
    "태어나 죽 숨지 출생 사망 별세 서거 타계 전사 자살 데뷔 은퇴 결혼 이혼 즉위 퇴위 귀국 "
    "입대 창립 창업 출범 개교 개관 해산 해체 파산 폐업 멸망 오 떠나 돌아오 웃 울 자 달리"
)
_VAGUE_VERBS = word_list(
    "졸업 거치 하 보이 가지 갖 이루 받 얻 취하 밟 벌이 두 내 주 겪 끼치 미치 거두 띠 "
    "지니 들 나타내 당하 치르 맞 표하 전하 맞이 걷 입 삼 놓 보 피하 넘 넘기 차지 시키 "
    "맺 잡 일으키"
)


def label_of(phrase: list[Word]) -> str:
    """The label of the name that the phrase ends with. A title may follow a person's name."""
    if phrase[-1].label in NAMES:
        return phrase[-1].label
    has_person = any(word.label == PERSON and not word.tail for word in phrase[-4:-1])
    return PERSON if has_person and phrase[-1].stem.endswith(_TITLES) else ""


def is_common_place(word: Word) -> bool:
    return word.stem.endswith(_PLACES)


def locates(verb: Word) -> bool:
    """Whether 에 or 로 before the verb marks a place, and not a recipient or a role."""
    return verb.is_predicate and verb.first.form in _LOCATING_VERBS


def is_vague(verb: Word) -> bool:
    """Whether the verb takes most of its meaning from its object."""
    return verb.first.form in _VAGUE_VERBS


def lacks_object(words: list[Word]) -> bool:
    """Whether somebody only "hosted" or "opened": what, an earlier sentence said."""
    verb = next((word for word in words if word.has("VV", "XSV")), None)
    if verb is None or verb.first.form in _COMPLETE_VERBS or "되" in (m.form for m in verb.morphs):
        return False
    nouns = [word for word in words if word.is_nominal and word.label != DATE and word.tail]
    return len(nouns) == 1 and nouns[0].label in (PERSON, ORGANIZATION)


def can_be_person(word: Word) -> bool:
    """Nouns for people end in few syllables: 작가, 학자, 정치인, 가수."""
    return word.stem.endswith((*_PEOPLE, *"가자인수사우신관원물터"))


def can_be_place(word: Word) -> bool:
    return is_common_place(word) or word.stem.endswith(_PLACE_KINDS)


def is_thing(word: Word) -> bool:
    """Whether 무엇 can stand for the word."""
    is_noun = word.head.tag in ("NNG", "NNP", "SL") and word.stem not in _IDIOMATIC
    return is_noun and word.label in ("", QUOTED) and not word.stem.endswith(_PEOPLE)

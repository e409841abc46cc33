import pytest
from hypothesis import given

from spacy_korqa.qa.claims.yes_no import judge
from spacy_korqa.text.kiwi import shared_kiwi
from spacy_korqa.text.lexicon import Lexicon
from spacy_korqa.text.normalize import normalize
from spacy_korqa.text.question_types import read_question
from tests.support import SENTENCE, messy_texts

LEXICON = Lexicon()
TWO_SHOPS = "윤서아는 부산에서 서점을 열었다. 김민준은 서울에서 카페를 열었다."
YES, NO, UNSURE = True, False, None
CASES = {
    SENTENCE: {
        "윤서아는 부산에서 서점을 열었나요?": YES,
        "윤서아가 2021년에 서점을 열었습니까": YES,
        "윤서아는 책방을 열었어?": YES,
        "서점은 부산에 있다.": YES,
        "서점은 2021년에 열렸나요?": YES,
        "서점은 2021년에 열었나요?": YES,
        "서점을 연 사람은 윤서아인가요?": YES,
        "윤서아가 서점을 연 것이 맞나요?": YES,
        "윤서아는 2020년대에 서점을 열었나요?": YES,
        "윤서아는 2022년 이전에 서점을 열었나요?": YES,
        "윤서아는 서울에서 서점을 열지 않았다.": YES,
        "윤서아가 서점을 열었는지 알려줘": YES,
        "윤서아는 서울에서 서점을 열었나요?": NO,
        "윤서아는 2020년에 서점을 열었나요?": NO,
        "윤서아는 2021년 6월에 서점을 열었나요?": NO,
        "김민준은 부산에서 서점을 열었나요?": NO,
        "서점을 연 사람은 김민준인가요?": NO,
        "서점은 서울에 있다.": NO,
        "서점은 부산에 없다.": NO,
        "윤서아는 서점을 안 열었나요?": NO,
        "윤서아는 서점을 열지 못했다.": NO,
        "윤서아는 서점을 닫았나요?": NO,
        "화성에 물이 있나요?": UNSURE,
        "윤서아는 커피를 좋아하나요?": UNSURE,
        "윤서아는 2020년에 결혼했나요?": UNSURE,
        "윤서아는 부산에서 태어났나요?": UNSURE,
        "윤서아는 혼자 서점을 열었나요?": UNSURE,
        "윤서아는 큰 서점을 열었나요?": UNSURE,
        "윤서아는 한국에서 서점을 열었나요?": UNSURE,
        "윤서아는 2021년 5월 3일에 서점을 열었나요?": UNSURE,
        "김민준은 2019년에 서점을 열었나요?": UNSURE,
        "윤서아는 서점인가요?": UNSURE,
        "부산에 공항이 있나요?": UNSURE,
    },
    "윤서아는 서점을 열지 않았다.": {
        "윤서아는 서점을 열었나요?": NO,
        "윤서아는 서점을 안 열었나요?": YES,
        "윤서아는 서점을 닫았나요?": UNSURE,
    },
    "윤서아는 서점을 못 열었다.": {"윤서아는 서점을 열었나요?": NO},
    "윤서아가 서점을 열지 않은 것은 아니다.": {"윤서아는 서점을 열었나요?": YES},
    "윤서아는 서점을 열 수밖에 없었다.": {"윤서아는 서점을 열었나요?": YES},
    "윤서아는 서점을 연 적이 없다.": {"윤서아는 서점을 열었나요?": NO},
    "윤서아는 돈이 없었지만 서점을 열었다.": {
        "윤서아는 서점을 열었나요?": YES,
        "윤서아는 돈이 있었나요?": NO,
    },
    "윤서아는 서점을 열었고 카페는 열지 않았다.": {
        "윤서아는 서점을 열었나요?": YES,
        "윤서아는 카페를 열었나요?": NO,
    },
    "윤서아는 서울에서는 서점을 열지 않았다.": {
        "윤서아는 부산에서 서점을 열었나요?": UNSURE,
        "윤서아는 서점을 열었나요?": UNSURE,
    },
    "김민준은 의사가 아니라 교사다.": {"김민준은 의사인가요?": NO, "김민준은 교사인가요?": YES},
    "윤서아는 의사다.": {"윤서아는 의사가 아니다.": NO, "김민준은 의사인가요?": UNSURE},
    "한국의 수도는 서울이다.": {
        "서울은 한국의 수도인가요?": YES,
        "한국의 수도는 부산인가요?": NO,
        "부산은 한국의 수도인가요?": NO,
        "일본의 수도는 도쿄인가요?": UNSURE,
    },
    "도서관에는 주차장이 없다.": {
        "도서관에 주차장이 있나요?": NO,
        "도서관에 주차장이 없나요?": YES,
        "도서관에 식당이 있나요?": UNSURE,
    },
    "올해 매출은 크게 증가했다. 사무실은 좁다.": {
        "매출이 늘었나요?": YES,
        "매출이 감소했나요?": NO,
        "매출이 줄지 않았다.": YES,
        "사무실은 넓은가요?": NO,
    },
    "이 표는 환불이 불가능하다.": {"환불이 가능한가요?": NO},
    "직원은 120명이고 입장료는 1만 5천 원이다.": {
        "직원은 120명인가요?": YES,
        "직원은 100명 이상인가요?": YES,
        "직원은 200명인가요?": NO,
        "입장료는 15,000원인가요?": YES,
        "입장료는 5천 원인가요?": NO,
    },
    "윤서아는 고양이 세 마리를 키운다.": {
        "윤서아는 고양이 3마리를 기르나요?": YES,
        "윤서아는 고양이 두 마리를 키우나요?": NO,
    },
    "회의는 금요일 오후 3시에 시작한다.": {
        "회의는 오후 3시에 시작하나요?": YES,
        "회의는 오전 3시에 시작하나요?": NO,
        "회의는 월요일에 시작하나요?": NO,
    },
    "윤서아는 2015년부터 2020년까지 은행에서 일했다.": {
        "윤서아는 2015년부터 은행에서 일했나요?": YES,
        "윤서아는 2018년에 은행에서 일했나요?": UNSURE,
    },
    "철수가 영희를 때렸다.": {"영희가 철수를 때렸나요?": UNSURE, "영희가 때렸나요?": UNSURE},
    "경찰이 도둑을 체포했다.": {"도둑이 체포되었나요?": YES, "경찰이 체포되었나요?": UNSURE},
    "철수가 영희에게 책을 주었다.": {"영희가 철수에게 책을 주었나요?": UNSURE},
    "서울은 부산보다 크다.": {
        "부산은 서울보다 큰가요?": NO,
        "부산은 서울보다 작은가요?": YES,
        "서울은 부산보다 작은가요?": NO,
    },
    "서점은 부산과 대구에 있다.": {"서점은 대구에 있나요?": YES, "서점은 부산에만 있나요?": NO},
    TWO_SHOPS: {
        "김민준은 카페를 열었나요?": YES,
        "김민준은 부산에서 카페를 열었나요?": NO,
        "윤서아는 카페를 열었나요?": NO,
    },
    TWO_SHOPS.replace("다. ", "고 "): {"윤서아는 서울에서 서점을 열었나요?": NO},
    "윤서아는 부산에서 서점을 열었다. 이듬해 서울에서도 서점을 열었다.": {
        "윤서아는 서울에서 서점을 열었나요?": YES
    },
    "윤서아는 부산에서 태어났다. 그녀는 2021년에 서점을 열었다.": {
        "윤서아는 2021년에 서점을 열었나요?": YES,
        "윤서아는 부산에서 서점을 열었나요?": UNSURE,
        "윤서아는 2021년에 태어났나요?": UNSURE,
    },
    "한국은 결승에서 일본을 이겼다.": {"한국이 졌나요?": NO, "일본이 졌나요?": UNSURE},
    "철수는 영희에게 책을 팔았다.": {
        "영희는 책을 샀나요?": UNSURE,
        "영희는 책을 팔았나요?": UNSURE,
    },
    "서점은 부산에 있었으나 지금은 서울에 있다.": {
        "서점은 지금 서울에 있나요?": YES,
        "서점은 부산에 있나요?": UNSURE,
    },
    "행사는 2024.3.5에 열렸다.": {"행사는 2024-03-05에 열렸나요?": YES},
    "윤서아의 동생은 서점을 열었다.": {"윤서아는 서점을 열었나요?": UNSURE},
    "윤서아는 서점을 열 계획이다.": {"윤서아는 서점을 열 계획인가요?": YES},
}


def verdict(question, passage, lexicon=LEXICON):
    kiwi = shared_kiwi()
    return judge(read_question(question, kiwi), passage, kiwi=kiwi, lexicon=lexicon)


@pytest.mark.parametrize(
    ("passage", "question", "expected"),
    [(passage, *case) for passage, cases in CASES.items() for case in cases.items()],
)
def test_everyday_cases(passage, question, expected):
    found = verdict(question, passage)
    assert (found and found.agrees) is expected


@pytest.mark.parametrize(
    "rest",
    [
        "열 계획이다.",
        "열 것이다.",
        "열려고 했다.",
        "열기로 했다.",
        "열고 싶었다.",
        "열 뻔했다.",
        "열어야 한다.",
        "열었다면 좋았을 것이다.",
        "열면 알려 주겠다고 했다.",
        "열었을지도 모른다.",
        "열었다는 소문이 있다.",
        "열었다고 거짓말했다.",
        "열었다는 것은 사실이 아니다.",
        "여는 데 실패했다.",
        "열기 위해 돈을 모았다.",
        "내년에 연다.",
        "열었을까?",
    ],
)
def test_what_is_planned_or_supposed_is_not_a_yes(rest):
    assert verdict("윤서아는 서점을 열었나요?", f"윤서아는 서점을 {rest}") is None


def test_the_evidence_is_the_deciding_sentence():
    found = verdict("김민준은 서울에서 카페를 열었나요?", TWO_SHOPS + " 손님이 많았다.")
    assert TWO_SHOPS[found.start : found.end] == "김민준은 서울에서 카페를 열었다."


def test_a_users_antonyms_count():
    question, passage = "상품이 출고되었나요?", "상품이 입고되었다."
    assert verdict(question, passage) is None
    assert verdict(question, passage, Lexicon([["antonym", "입고", "출고"]])).agrees is False


@given(messy_texts, messy_texts, messy_texts)
def test_messy_text_gives_valid_offsets(before, after, question):
    passage = normalize(f"{before}\n\n{SENTENCE}\n\n{after}").text
    for asked in (question, question + " 열었나요?", "윤서아는 서점을 열었나요?"):
        found = verdict(asked, passage)
        assert found is None or (0 <= found.start < found.end <= len(passage) and found.score < 1)
    assert "서점을 열었다" in passage[found.start : found.end]
    assert verdict(question, "") is None

import unicodedata

import pytest
from hypothesis import given

from spacy_korqa.text.kiwi import shared_kiwi
from spacy_korqa.text.question_types import as_question, read_question
from tests.support import messy_texts

QUESTIONS = {
    "who": [
        "누가 서점을 열었나?",
        "서점의 주인은?",
        "서점주인이누구야",
        "서점을 연 사람을 쓰시오.",
    ],
    "when": [
        "서점은 언제 열었나요",
        "서점 개업 연도",
        "서점은 몇 년도에 열었어?",
        "개업일은 며칠인가?",
        "서점 언재 열었어",
        "개업 연도를 알려줘",
        "서점이 언제 열렸는지 궁금합니다.",
        "개업 연도를 아시나요?",
        "개업 연도를 알 수 있을까요?",
    ],
    "where": [
        "서점은 어디에 있나요?",
        "서점어딨어",
        "어느 도시에서 열었나?",
        "서점 위치 좀 알려 주세요",
    ],
    "how_many": ["직원은 몇 명인가?", "책값은 얼마예요", "몇 년 동안 일했나?", "서점의 면적은요?"],
    "why": [
        "왜 서점을 열었나?",
        "서점을 연 이유는 무엇인가?",
        "무엇 때문에 닫았나요?",
        "수빈이왜못와?",
    ],
    "what": [
        "윤서아는 무엇을 열었나?",
        "윤서아는 뭘 열었어",
        "윤서아는 무었을 열었나요",
        "어떻게 열었나요?",
        "파도책방이란?",
        "파도책방",
        "서점에 대해 설명해 줘",
        "서점은 부산인가 서울인가?",
        "서점을 열었나요, 아니면 카페를 열었나요?",
    ],
    "yes_no": [
        "서점은 부산에 있다.",
        "서점은 부산에 있나요",
        "안 열었나요?",
        "서점 열었니",
        "서점 부산에 있음?",
        "서점은 부산에 있죠? ㅎㅎ",
        "다른 행성에는 위성이 없는가?",
        "누구나 들어갈 수 있나요?",
        "서점은 언제나 붐비나요?",
        "누군가 서점을 열었나요?",
        "어떤 서점은 밤에도 연다.",
        "왜군이 부산에 상륙했나요?",
        "《누가 떠났나》는 소설인가?",
        "친구였다가 결혼했는가?",
        "서점이 부산에 있는지 알려줘",
    ],
}


def read(question):
    return read_question(question, shared_kiwi())


@pytest.mark.parametrize(
    ("question", "expected"), [(q, type_) for type_, some in QUESTIONS.items() for q in some]
)
def test_types(question, expected):
    assert read(question).type == expected
    assert read(unicodedata.normalize("NFD", f" {question}\n")).type == expected


def test_what_is_asked_for():
    asked = read("직원은 몇 명인지 알려줘")
    assert (asked.text, asked.word, asked.focus) == ("직원은 몇 명인지", (4, 5), "명")
    assert read("서점은 부산인가 서울인가?").choices == ("부산", "서울")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("배당금을 좀 알려주세요.", "배당금?"),
        ("가까운 마을 알려줘", "가까운 마을?"),
        ("직원은 몇 명인지 말해 줄래?", "직원은 몇 명인지?"),
        ("윤서아는 무엇을 부탁했나요?", "윤서아는 무엇을 부탁했나요?"),
        ("알려줘", "알려줘"),
    ],
)
def test_the_reader_gets_a_request_as_a_question(typed, plain):
    assert as_question(typed, read(typed)) == plain


@given(messy_texts)
def test_offsets_lie_in_the_text(text):
    asked = read(f"어디 {text}")
    assert all(0 <= m.start < m.end <= len(asked.text) for m in asked.morphemes)
    assert asked.word is None or asked.text[slice(*asked.word)] == "어디"
    assert read(text).type in QUESTIONS

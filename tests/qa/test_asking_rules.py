"""The wording of questions. Entities are marked in the text, so that no model is involved."""

import re

import pytest

from spacy_korqa.ner.annotate import Found, add_entities
from spacy_korqa.qa.asking import make_questions
from spacy_korqa.text.lexicon import Lexicon


@pytest.fixture
def ask(blank):
    def ask(marked, type, extra=()):
        text, found = "", []
        for plain, name, label in re.findall(r"([^<]*)(?:<(.+?):(\w\w)>)?", marked):
            text += plain + name
            found += [Found(len(text) - len(name), len(text), label, 1.0)] if name else []
        doc = blank(text)
        add_entities(doc, found)
        questions = make_questions(doc, 100, kiwi=blank.tokenizer.kiwi, lexicon=Lexicon(extra))
        return {question.text: question.answer.text for question in questions[type]}

    return ask


CASES = """
who | <김도윤:PS> 대표는 "좋다"고 말했다. | 누가 "좋다"고 말했나요? | 김도윤 대표
who | 서점의 주인은 <윤서아:PS>였다. | 서점의 주인은 누구였나요? | 윤서아
who | <한빛재단:OG>은 <박지훈:PS>을 초청했다. | 한빛재단은 누구를 초청했나요? | 박지훈
when | 그러나 1987년 <윤서아:PS>(尹瑞雅)는 시집을 냈다. | 윤서아는 몇 년에 시집을 냈나요? | 1987년
when | 적립금은 매월 1일에 지급돼요. | 적립금은 언제 지급되나요? | 매월 1일
when | <KT:OG>는 15일 공장을 닫았다고 밝혔다. | KT는 언제 공장을 닫았다고 밝혔나요? | 15일
where | <윤서아:PS>는 <대전:LC>으로 이사하였다. | 윤서아는 어디로 이사하였나요? | 대전
where | 앱에서 쿠폰을 등록할 수 있습니다. | 어디에서 쿠폰을 등록할 수 있나요? | 앱
what | <윤서아:PS>는 《푸른 밤》을 씁니다. | 윤서아는 무엇을 쓰나요? | 《푸른 밤》
what | <윤서아:PS>(1990년 ~ )는 한국의 소설가이다. | 윤서아는 어떤 사람인가요? | 한국의 소설가
how_many | 학생 1만 2천 명이 축제에 참가했다. | 학생 몇 명이 축제에 참가했나요? | 1만 2천 명
how_many | 배송비는 3,000원입니다. | 배송비는 얼마인가요? | 3,000원
how_many | 환불은 5일 정도 걸려요. | 환불은 며칠 정도 걸리나요? | 5일
why | 폭우 때문에 축제가 취소되었다. | 왜 축제가 취소되었나요? | 폭우 때문
why | 반도체 부족으로 인해 생산이 늦어졌다. | 왜 생산이 늦어졌나요? | 반도체 부족
why | <윤서아:PS>는 시를 쓰기 위해 회사를 떠났다. | 윤서아는 왜 회사를 떠났나요? | 시를 쓰기 위해
yes_no | 해외 배송은 지원하지 않습니다. | 해외 배송은 지원하나요? | 아니요
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_sentence_gives_exactly_this_question(ask, case):
    type, text, question, answer = case.split(" | ")
    assert ask(text, type) == {question: answer}


def test_adjectives_vary_and_conjugate(ask):
    extra = [["antonym", "서늘하다", "무덥다"], ["synonym", "서늘하다", "선선하다"]]
    questions = ask("산골의 여름은 서늘합니다.", "yes_no", extra)
    assert questions == {
        "산골의 여름은 서늘한가요?": "예",
        "산골의 여름은 선선한가요?": "예",
        "산골의 여름은 무더운가요?": "아니요",
    }
    assert ask("가방은 가벼웠다.", "yes_no")["가방은 무거웠나요?"] == "아니요"
    assert ask("기차는 느렸다.", "yes_no")["기차는 빨랐나요?"] == "아니요"


def test_a_long_sentence_is_cut_into_clauses_that_share_its_topic(ask):
    text = "<윤서아:PS>는 <부산:LC>에서 태어났고, 이후 <대전:LC>에서 자랐으며 <서울:LC>에 산다."
    assert ask(text, "where") == {
        "윤서아는 어디에서 태어났나요?": "부산",
        "윤서아는 어디에서 자랐나요?": "대전",
        "윤서아는 어디에 사나요?": "서울",
    }


@pytest.mark.parametrize(
    ("before", "subject", "resolved"),
    [
        ("<박지훈:PS>은 의사다.", "그는 ", "박지훈은"),
        ("<윤서아:PS>가 상을 받았다.", "그녀는 ", "윤서아는"),
        ("<박지훈:PS>은 의사다.", "", "박지훈은"),
        ("<KT:OG>는 상을 받았다.", "이 회사가 ", "KT가"),
    ],
)
def test_pronouns_and_dropped_subjects_are_resolved(ask, before, subject, resolved):
    questions = ask(f"{before} {subject}2020년에 병원을 세웠다.", "when")
    assert questions == {f"{resolved} 몇 년에 병원을 세웠나요?": "2020년"}


@pytest.mark.parametrize(
    "text",
    [
        "그는 2020년에 병원을 세웠다.",
        "2020년에 병원을 세웠다.",
        "<박지훈:PS>은 의사다. 날씨는 맑았다. 그는 2020년에 병원을 세웠다.",
        "<박지훈:PS>은 의사다. 이 회사는 2020년에 병원을 세웠다.",
        "<박지훈:PS>은 2020년에 이를 세웠다.",
        "<박지훈:PS>은 2020년에 병원을 세웠을까?",
        "2020년에 병원을 세우세요.",
    ],
)
def test_what_cannot_stand_alone_or_asserts_nothing_is_skipped(ask, text):
    assert ask(text, "when") == {}


def test_a_question_that_gives_its_answer_away_or_has_two_is_dropped(ask):
    assert ask("<부산:LC> 시민은 <부산:LC>에서 투표했다.", "where") == {}
    assert ask("<윤서아:PS>는 시를 썼다. <박지훈:PS>은 시를 썼다.", "who") == {}


def test_a_changed_count_is_answered_with_no(ask):
    assert ask("배송비는 5,000원이었다.", "yes_no") == {
        "배송비는 10,000원이었나요?": "아니요",
        "배송비는 5,000원이었나요?": "예",
    }
    assert ask("관객은 약 300명이다.", "yes_no") == {"관객은 약 300명인가요?": "예"}


@pytest.mark.parametrize("text", ["이용해 주셔서 감사합니다.", "문의는 전화로 부탁드립니다."])
def test_a_courtesy_is_not_asked(ask, text):
    assert ask(text, "yes_no") == {}


def test_an_antonym_does_not_make_a_question_negative(ask):
    assert ask("결제는 카드로 가능합니다.", "yes_no") == {"결제는 카드로 가능한가요?": "예"}


def test_an_article_asks_only_what_names_its_subject(ask):
    text = "<가온시:LC>는 도시이다. 인구는 3만 명이다. 날씨는 맑다. 학교는 12곳이다." + " 끝." * 6
    assert ask(text, "how_many") == {"가온시의 인구는 몇 명인가요?": "3만 명"}


def test_a_dropped_subject_after_two_subjects_is_not_guessed(ask):
    text = "<윤서아:PS>는 떠났고 <박지훈:PS>은 남았다. 2020년에 병원을 세웠다."
    assert ask(text, "when") == {}


def test_a_particle_agrees_again_once_its_aside_is_gone(ask):
    text = "<윤서아:PS>는 2020년에 책방(동네 가게)를 열었다."
    assert ask(text, "when") == {"윤서아는 몇 년에 책방을 열었나요?": "2020년"}


def test_a_verb_that_leans_on_the_next_one_closes_no_question(ask):
    text = "<윤서아:PS>는 가방을 메고, 학교를 떠났다."
    assert ask(text, "yes_no") == {"윤서아는 학교를 떠났나요?": "예"}

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.qa.asking import make_questions
from spacy_korqa.text.kiwi import shared_kiwi
from spacy_korqa.text.lexicon import load_lexicon
from tests.support import SENTENCE, messy_texts

LEXICON = load_lexicon()
STORY = f"{SENTENCE} 박지훈은 2019년 대전에서 병원을 세웠다. 폭우 때문에 축제가 취소되었다."


def ask(doc, n, check=None):
    return make_questions(doc, n, kiwi=shared_kiwi(), lexicon=LEXICON, check=check)


def flat(by_type):
    return [question for questions in by_type.values() for question in questions]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_sentence_gives_a_question_of_each_type_that_it_can(nlp, form):
    doc = nlp(unicodedata.normalize(form, SENTENCE))
    before = doc.to_bytes()
    found = {
        type: [(q.text, unicodedata.normalize("NFC", q.answer.text)) for q in questions]
        for type, questions in ask(doc, 6).items()
    }
    assert found == {
        "who": [("누가 2021년 5월 부산에서 서점을 열었나요?", "윤서아")],
        "when": [("윤서아는 언제 부산에서 서점을 열었나요?", "2021년 5월")],
        "where": [("윤서아는 2021년 5월 어디에서 서점을 열었나요?", "부산")],
        "what": [("윤서아는 2021년 5월 부산에서 무엇을 열었나요?", "서점")],
        "how_many": [],
        "why": [],
        "yes_no": [
            ("윤서아는 2018년 5월 부산에서 서점을 열었나요?", "아니요"),
            ("윤서아는 2021년 5월 부산에서 서점을 열었나요?", "예"),
        ],
    }
    assert doc.to_bytes() == before


def test_a_yes_no_answer_points_at_its_evidence(nlp):
    doc = nlp("안내\n\n배송비는 3,000원입니다. 감사합니다.")
    _, question = ask(doc, 5)["yes_no"]
    answer = question.answer
    assert (answer.kind, answer.text) == ("yes_no", "예")
    assert doc.text[answer.start_char : answer.end_char] == "배송비는 3,000원입니다."


def test_types_take_turns_and_the_rarest_goes_first(nlp):
    doc = nlp(STORY)
    assert [question.text for question in flat(ask(doc, 1))] == ["왜 축제가 취소되었나요?"]
    assert [len(questions) for questions in ask(doc, 6).values()] == [1, 1, 1, 1, 0, 1, 1]
    assert flat(ask(doc, 0)) == []
    with pytest.raises(ValueError, match="at least 0"):
        ask(doc, -1)


def test_a_question_that_the_reader_confirms_comes_first(nlp):
    doc = nlp(STORY)
    first, second = ask(doc, 100)["who"]
    asked = []

    def check(texts):
        asked.extend(texts)
        return [replace(second.answer, score=0.9) if t == second.text else None for t in texts]

    assert ask(doc, 6)["who"] == [first]
    (chosen,) = ask(doc, 6, check)["who"]
    assert (chosen.text, chosen.answer.score) == (second.text, 0.9)
    assert len(set(asked)) == len(asked) <= 3 * 6


def test_a_few_questions_read_only_a_part_of_a_long_text(blank):
    class CountingKiwi:
        calls = 0
        join = shared_kiwi().join

        def tokenize(self, text):
            self.calls += 1
            return shared_kiwi().tokenize(text)

    doc, kiwi = (
        blank(" ".join(f"상품{i}의 가격은 {i}0원이다." for i in range(1000))),
        CountingKiwi(),
    )
    assert len(flat(make_questions(doc, 5, kiwi=kiwi, lexicon=LEXICON))) == 5
    assert kiwi.calls < 300


_PIECES = [
    *STORY.split(),
    "그는",
    "이 회사는",
    "(주)",
    "3명이",
    "넓다.",
    "이다.",
    "않았다.",
    ",",
    '"',
]
_prose = st.lists(st.sampled_from([SENTENCE, *_PIECES]) | messy_texts, max_size=12).map(" ".join)


@given(text=_prose, n=st.integers(0, 12))
def test_any_text_gives_sound_questions(nlp, text, n):
    doc = nlp(text)
    questions = flat(ask(doc, n))
    assert questions == flat(ask(doc, n))
    assert len({question.text for question in questions}) == len(questions) <= n
    for question in questions:
        answer = question.answer
        assert question.text.endswith("요?")
        assert 0 <= answer.start_char < answer.end_char <= len(text)
        if answer.kind == "span":
            assert text[answer.start_char : answer.end_char] == answer.text
            assert answer.text not in question.text

import dataclasses
import json
import unicodedata

import pytest
import spacy
from hypothesis import given, settings

from spacy_korqa import Answer
from tests.support import SENTENCE, messy_texts

WHERE, WHO, OFF_TOPIC = (
    "서점은 어디에서 열렸나요?",
    "누가 서점을 열었나?",
    "화성의 위성은 몇 개인가?",
)
FILLER = "그날은 비가 많이 내렸고 바람도 세게 불었다. "


def test_an_answer_has_exact_offsets_and_its_sentence(nlp):
    doc = nlp(f"비가 그쳤다. {SENTENCE}")
    answer = doc._.answer(WHERE)
    assert isinstance(answer, Answer)
    assert (answer.text, answer.start_char, answer.end_char) == ("부산", 22, 24)
    assert (answer.span.text, answer.sent.text) == ("부산", SENTENCE)
    assert answer.sentence == (SENTENCE, 8, len(doc.text))
    assert (answer.kind, answer.source) == ("span", None)
    assert json.loads(json.dumps(answer.to_dict()))["end_char"] == 24
    with pytest.raises(dataclasses.FrozenInstanceError):
        answer.text = "서울"


def test_answer_many_agrees_with_one_at_a_time(nlp):
    doc, empty = nlp(SENTENCE), nlp("")
    asked = [(doc, WHO), (empty, WHO), (doc, "서점을 언제 열었나요?"), (doc, OFF_TOPIC)] * 5
    answers = nlp.get_pipe("korqa_qa").answer_many(asked)
    assert [answer and answer.text for answer in answers] == [
        "윤서아",
        None,
        "2021년 5월",
        None,
    ] * 5
    assert answers == [doc._.answer(question) for doc, question in asked]


@pytest.mark.parametrize(
    "question", [OFF_TOPIC, "축구 경기에서 이긴 팀은?", "세종대왕은 언제 태어났나요?"]
)
def test_an_off_topic_question_gets_none_but_still_has_best_spans(nlp, question):
    doc = nlp(SENTENCE)
    assert doc._.answer(question) is None
    assert len(doc._.answers(question, k=3)) == 3


def test_k_distinct_spans_across_overlapping_windows(nlp):
    doc = nlp(FILLER * 4 + SENTENCE + " " + FILLER * 6)
    answers = doc._.answers(WHO, k=40)
    assert len({(answer.start_char, answer.end_char) for answer in answers}) == 40
    assert [a.score for a in answers] == sorted((a.score for a in answers), reverse=True)
    assert answers[0] == doc._.answer(WHO)
    assert answers[0].text == "윤서아"


@pytest.mark.parametrize(
    "text",
    [
        FILLER * 300 + SENTENCE,
        "😀\t윤서아는   2021년 5월\r\n부산에서 書店(book) 겸 서점을 열었다.",
        f"[SEP] [CLS] 비가 그쳤다.{SENTENCE}",
        f"{'x' * 10_000}\n\n{SENTENCE}",
    ],
    ids=["long", "mixed", "special", "long token"],
)
def test_awkward_text_moves_no_answer(nlp, text):
    answer = nlp(text)._.answer(WHERE)
    assert (answer.text, answer.start_char) == ("부산", text.index("부산"))


def test_decomposed_hangul(nlp):
    text, question, expected = (
        unicodedata.normalize("NFD", part) for part in (SENTENCE, WHERE, "부산")
    )
    answer = nlp(text)._.answer(question)
    assert answer.text == text[answer.start_char : answer.end_char] == expected


def test_a_question_longer_than_a_window(nlp):
    question = "궁금한 것이 하나 있어서 여쭙니다. " * 60 + WHO
    assert nlp(FILLER * 5 + SENTENCE)._.answers(question, k=1)[0].text == "윤서아"


@settings(max_examples=25)
@given(messy_texts, messy_texts)
def test_answers_are_slices_of_the_text_and_asking_changes_nothing(nlp, text, question):
    doc = nlp(text)
    before = doc.to_bytes()
    for answer in doc._.answers(f"{question} 누구?", k=3):
        assert answer.text == text[answer.start_char : answer.end_char] == answer.text.strip() != ""
        assert answer.span[0].idx <= answer.start_char < answer.span[0].idx + len(answer.span[0])
        assert answer.span[-1].idx < answer.end_char <= answer.span.end_char
        assert 0 <= answer.score <= 1
    assert doc.to_bytes() == before


@pytest.mark.parametrize("text", ["", " \n"])
def test_an_empty_text_has_no_answer(nlp, text):
    assert nlp(text)._.answer(WHO) is None
    assert nlp(text)._.answers(WHO, k=3) == []


@pytest.mark.parametrize("text", [SENTENCE, ""])
@pytest.mark.parametrize("question", ["", " \t\n"])
def test_an_empty_question_is_an_error(nlp, text, question):
    with pytest.raises(ValueError, match="question is empty"):
        nlp(text)._.answer(question)


def test_wrong_arguments_are_named(nlp):
    with pytest.raises(ValueError, match="k must be at least 1"):
        nlp(SENTENCE)._.answers(WHO, k=0)
    with pytest.raises(ValueError, match="threshold from 0 to 1, got 50"):
        spacy.blank("xx").add_pipe("korqa_qa", config={"threshold": 50.0})
    with pytest.raises(TypeError, match="Expected a Doc"):
        nlp.get_pipe("korqa_qa").answer_many([(SENTENCE, WHO)])


def test_an_answer_stays_in_one_cell_of_a_markdown_table(nlp):
    doc = nlp("| 강좌 | 강사 | 요일 |\n| 수영 | 노은찬 | 월요일 |\n| 요가 | 구보람 | 수요일 |")
    answers = [answer.text for answer in doc._.answers("요가 강사는 누구인가요?", k=10)]
    assert "구보람" in answers
    assert not any("|" in text for text in answers)

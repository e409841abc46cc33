import pytest
from hypothesis import given

from spacy_korqa.qa.rules.spans import rule_spans
from spacy_korqa.text.kiwi import shared_kiwi
from spacy_korqa.text.normalize import normalize
from spacy_korqa.text.question_types import read_question
from tests.support import SENTENCE, messy_texts

PASSAGE = (
    f"{SENTENCE} 서점의 이름은 파도책방이다. 직원은 세 명이고 책은 1만 2천 권이 있다. "
    "김민준은 2023년에 《바다의 기억》을 출간했다. 서점은 임대료가 올랐기 때문에 대구로 옮겼다."
)
LABELS = {"윤서아": "PS", "김민준": "PS", "부산": "LC", "대구": "LC", "2021년 5월": "DT"}
ENTITIES = [(PASSAGE.index(t), PASSAGE.index(t) + len(t), label) for t, label in LABELS.items()]


def spans(question, passage=PASSAGE, entities=(), k=1):
    kiwi = shared_kiwi()
    return rule_spans(read_question(question, kiwi), passage, entities, kiwi=kiwi, k=k)


@pytest.mark.parametrize("entities", [ENTITIES, []], ids=["entities", "none"])
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("누가 서점을 열었나?", "윤서아"),
        ("서점을 연 사람은?", "윤서아"),
        ("윤서아는 언제 서점을 열었나요?", "2021년 5월"),
        ("서점은 어디에서 열렸나요?", "부산"),
        ("서점은 어디로 옮겼나?", "대구"),
        ("윤서아는 무엇을 열었나?", "서점"),
        ("서점 이름 알려줘", "파도책방"),
        ("직원은 몇 명인가요?", "세 명"),
        ("책은 몇 권이 있나?", "1만 2천 권"),
        ("김민준이 출간한 책은?", "바다의 기억"),
        ("서점은 왜 옮겼나요?", "임대료가 올랐기 때문"),
        ("윤서아가 서점을 연 곳은 서울인가 부산인가?", "부산"),
    ],
)
def test_each_type_has_its_rule(question, expected, entities):
    (best,) = spans(question, entities=entities)
    assert PASSAGE[best.start : best.end] == expected
    assert best.score > 0.4


@pytest.mark.parametrize(
    "question",
    ["화성의 위성은 몇 개인가?", "누가 전화기를 발명했나?", "서점 직원의 생일은 언제인가?"],
)
def test_what_the_passage_does_not_say_scores_low(question):
    assert spans(question, entities=ENTITIES)[0].score < 0.4


def test_an_entitys_label_decides_and_its_particle_goes():
    passage = "하늘과 바다가 대회에서 우승했다."
    (best,) = spans("누가 대회에서 우승했나?", passage, [(0, 3, "PS")])
    assert passage[best.start : best.end] == "하늘"


@given(messy_texts, messy_texts)
def test_messy_text_gives_distinct_ordered_spans(text, question):
    passage = normalize(text).text
    for asked in (question, f"{text} 왜?", "윤서아는 언제 했나?"):
        found = spans(asked, passage, k=4)
        assert len({each[:2] for each in found}) == len(found) <= 4
        assert found == sorted(found, key=lambda each: -each.score)
        for start, end, score, _ in found:
            assert 0 <= start < end <= len(passage) and 0 <= score <= 1
            assert passage[start:end] == passage[start:end].strip()

"""Long texts, yes and no, the rules and generated questions, through the public API."""

import pytest
import spacy

from spacy_korqa import Collection, Question
from spacy_korqa.models.onnx_layer import OnnxShim
from spacy_korqa.qa.retrieval.index import Index
from tests.support import KIWI, SENTENCE, SHIPPED, entities

WHO = "누가 서점을 열었나?"


def test_a_long_text_is_indexed_once_and_little_of_it_is_read(nlp, monkeypatch):
    days = [f"{n}일째에도 비가 많이 내렸고 바람도 세게 불었다. " for n in range(1500)]
    text = "".join([*days[:900], f"{SENTENCE} ", *days[900:]])
    doc, read, start = nlp(text, disable=["korqa_ner"]), [], OnnxShim.start
    assert doc._.answer(WHO).start_char == text.index("윤서아")
    monkeypatch.delattr(Index, "add")
    monkeypatch.setattr(OnnxShim, "start", lambda shim, ws: read.extend(ws) or start(shim, ws))
    assert doc._.answer("화성의 위성은 몇 개인가?") is None
    assert len(read) == 10
    assert doc._.answer("서점은 부산에 있다.").sent.text == SENTENCE


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_entities_and_answers_cross_line_ends_inside_words(nlp, line_end):
    lines = [
        "오랫동안 회사에 다니던 소설가 윤서",
        "아는 2021년 5월 고향인 부산광",
        "역시에서 작은 서점을 열었다.",
    ]
    doc = nlp(line_end.join(lines))
    name, city = f"윤서{line_end}아", f"부산광{line_end}역시"
    assert entities(doc) == [(name, "PS"), ("2021년 5월", "DT"), (city, "LC")]
    assert doc._.answer("서점은 어디에서 열렸나요?").text.endswith(city)


def test_entities_are_found_to_the_end_of_a_text_with_no_full_stop(nlp):
    doc = nlp("비가 내리고 바람이 불고 " * 200 + "윤서아는 부산에 갔고")
    assert entities(doc) == [("윤서아", "PS"), ("부산", "LC")]


@pytest.fixture(scope="module")
def rules():
    return spacy.load(SHIPPED, config={"components.korqa_qa.method": "rules"})


@pytest.mark.parametrize("method", ["nlp", "rules"])
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("서점은 부산에 있다.", ("yes_no", "예")),
        ("윤서아는 2020년에 서점을 열었나요?", ("yes_no", "아니요")),
        ("윤서아는 서점을 안 열었나요?", ("yes_no", "아니요")),
        ("윤서아는 고양이를 키우나요?", None),
        ("화성의 위성은 몇 개인가?", None),
        (WHO, ("span", "윤서아")),
        ("서점을 연 사람은?", ("span", "윤서아")),
        ("서점을 연 곳을 알려줘", ("span", "부산")),
    ],
)
def test_both_methods_tell_the_kinds_apart(request, method, question, expected):
    answer = request.getfixturevalue(method)(SENTENCE)._.answer(question)
    assert (answer and (answer.kind, answer.text)) == expected
    if answer and answer.kind == "yes_no":
        assert SENTENCE[answer.start_char : answer.end_char] == answer.sent.text == SENTENCE


@pytest.mark.parametrize(
    ("question", "expected"), [("서점 개업 연도", "2021년"), ("서점의 주인은?", "윤서아")]
)
def test_keywords_and_topics_are_span_questions(nlp, question, expected):
    answer = nlp(SENTENCE)._.answer(question)
    assert (answer.kind, answer.text[: len(expected)]) == ("span", expected)


def test_the_rules_need_no_weights_and_a_saved_pipeline_keeps_its_lexicon(tmp_path):
    (tmp_path / "words.txt").write_text("synonym 서점 북스토어\n", encoding="cp949")
    blank = spacy.blank("ko", config=KIWI)
    blank.meta["name"] = "rules"
    blank.add_pipe("korqa_qa", config={"method": "rules", "lexicon": str(tmp_path / "words.txt")})
    blank.initialize()
    blank.to_disk(tmp_path / "pipeline")
    (tmp_path / "words.txt").unlink()
    del blank
    loaded = spacy.load(tmp_path / "pipeline")
    assert loaded(SENTENCE)._.answer("서점을 언제 열었나요?").text == "2021년 5월"
    assert loaded(SENTENCE)._.answer("윤서아는 북스토어를 열었나요?").text == "예"


def test_the_rules_get_entities_in_a_collection(rules):
    answer = Collection(rules, ["비가 온다.", f"눈이 온다. {SENTENCE}"]).answer(WHO)
    assert (answer.source, answer.start_char, answer.text) == (1, 7, "윤서아")


@pytest.mark.parametrize("fast", [False, True])
def test_generated_questions_come_with_their_answers(nlp, fast):
    doc = nlp(SENTENCE)
    before, by_type = doc.to_bytes(), doc._.questions(5, fast=fast)
    assert list(by_type) == ["who", "when", "where", "what", "how_many", "why", "yes_no"]
    found = {type: [q.answer.text for q in questions] for type, questions in by_type.items()}
    assert (found["who"], found["where"], sum(map(len, found.values()))) == (
        ["윤서아"],
        ["부산"],
        5,
    )
    [who] = by_type["who"]
    assert isinstance(who, Question)
    assert (who.answer.score > 0.5) != fast
    assert doc.to_bytes() == before


NEWS = (
    "한빛전자는 2023년 매출이 12조 원이라고 밝혔다. 김도현 한빛전자 대표는 공장을 짓겠다고 말했다."
)


@pytest.mark.parametrize("method", ["nlp", "rules"])
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("한빛전자의 2023년 매출은 얼마인가요?", "12조 원"),
        ("한빛전자 대표는 누구인가요?", "김도현"),
        ("삼성전자의 매출은 얼마인가요?", None),
        ("대성전자 대표는 누구인가요?", None),
        ("한빛전자의 2024년 매출은 얼마인가요?", None),
    ],
)
def test_a_question_about_another_name_or_year_is_declined(request, method, question, expected):
    answer = request.getfixturevalue(method)(NEWS)._.answer(question)
    assert (answer and answer.text) == expected


def test_texts_that_contradict_each_other_give_no_verdict(nlp):
    shelf = Collection(nlp, ["배송비는 3,000원이다."])
    assert shelf.answer("배송비는 3,000원인가요?").text == "예"
    shelf.add(["배송비는 4,000원이다."])
    assert shelf.answer("배송비는 3,000원인가요?") is None

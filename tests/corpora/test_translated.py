import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.corpora.log import Log
from spacy_korqa.corpora.translated import find_again
from spacy_korqa.inputs.gold import gold_questions
from tests.corpora.reading import read
from tests.support import messy_texts

PASSAGE = "1945년에 세운 The Denver Broncos는 덴버에 있다. 국립 중앙 도서관도 45명이 덴버에 지었다."


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("the denver broncos", "The Denver Broncos"),
        ("“국립중앙도서관”.", "국립 중앙 도서관"),
        ("국립 중앙 도서관은", "국립 중앙 도서관도"),
        ("Denver Bronco team", None),
        ("Denver Bronco", "Denver Broncos"),
        ("1946년에 세운", None),
        ("194", None),
        ("시카고", None),
        (".", None),
    ],
)
def test_what_is_found(answer, expected):
    found = find_again(PASSAGE, "무엇인가?", answer)
    assert (found and PASSAGE[found.start : found.end]) == expected


def test_the_place_is_a_whole_number_in_the_questions_sentence():
    assert find_again(PASSAGE, "언제 세운 팀인가?", "45").start == PASSAGE.index("45명")
    assert find_again(PASSAGE, "도서관은 어디에 지었나?", "덴버").start == PASSAGE.rindex("덴버")


@given(messy_texts, messy_texts | st.just("서울에"))
def test_what_is_found_lies_in_the_passage(passage, answer):
    found = find_again(passage, "어디?", answer)
    assert found is None or 0 <= found.start < found.end <= len(passage)


def test_a_lost_answer_is_counted_and_its_question_left_out(tmp_path):
    entries = [
        {"question": "어디?", "answers": [{"text": "덴버", "answer_start": 3}]},
        {"question": "누가?", "answers": [{"text": "Denver Bronco"}]},
        {"question": "왜?", "answers": [{"text": "시카고"}]},
        {"question": "언제?", "answers": []},
    ]
    content, log = {"data": [{"paragraphs": [{"context": PASSAGE, "qas": entries}]}]}, Log()
    [doc] = read(tmp_path, "a.json", json.dumps(content), translated=True, log=log)
    found = {q.text: [doc.text[slice(*at)] for at in q.answers] for q in gold_questions(doc)}
    assert found == {"어디?": ["덴버"], "누가?": ["Denver Broncos"], "언제?": []}
    assert +log.counts == {
        "answers found again": 1,
        "answers found again, in other words": 1,
        "questions left out, as their answer was not found": 1,
    }


def test_another_format_is_refused(tmp_path):
    with pytest.raises(ValueError, match="is for SQuAD's format"):
        read(tmp_path, "a.txt", "<서울:LC>에서", translated=True)


@pytest.mark.parametrize(
    ("passage", "answer", "start"),
    [
        ("3.5% 늘어 5%가 됐다", "5%", 8),
        ("5,000명 중 5명", "5", 9),
        ("1,500명", "500명", None),
        ("2.5 km", "2", None),
        ("1,2,3위", "2", 2),
        ("모두 5. 끝", "5", 3),
    ],
)
def test_part_of_a_number_is_no_answer(passage, answer, start):
    found = find_again(passage, "몇?", answer)
    assert (found and found.start) == start

import gzip
import json
import re
import unicodedata

import pytest

from spacy_korqa.corpora.log import Log
from spacy_korqa.inputs.gold import gold_questions
from tests.corpora.reading import read
from tests.support import entities

KLUE = "## 주석\n서\tB-LC\n울\tI-LC\n에\tO\n \tO\n#\tO\n\n3\tB-QT\n \tI-QT\n개\tI-QT\n"


def squad(passage, text, start, **more):
    question = {
        "id": "q1",
        "question": "무엇?",
        "answers": [{"text": text, "answer_start": start}],
        **more,
    }
    return json.dumps({"data": [{"paragraphs": [{"context": passage, "qas": [question]}]}]})


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.tsv", KLUE),
        ("A.TSV", KLUE.lower().rstrip()),
        ("a.tsv", KLUE.replace("\n\n", "\n\t\n\n").replace("\n", "\r\n").encode("cp949")),
        ("a.tsv", KLUE.encode("utf-8-sig")),
        ("a.tsv", unicodedata.normalize("NFD", KLUE)),
        ("a.tsv", re.sub("(.*)\t(.*)", r'"\1","\2",', KLUE).replace("\n\n", "\n,,\n")),
        ("a.tsv", KLUE.encode("utf-16")),
        ("a.tsv.gz", gzip.compress(KLUE.encode(), mtime=0)),
    ],
    ids=range(8),
)
def test_klue_as_people_save_it(tmp_path, name, data):
    assert [(doc.text, entities(doc)) for doc in read(tmp_path, name, data)] == [
        ("서울에 #", [("서울", "LC")]),
        ("3 개", [("3 개", "QT")]),
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.tsv", "서\tB-LC\n울 역\tI-LC\n \tO\n", r"a\.tsv, line 2"),
        ("a.tsv", "서\tLC\n", r"a\.tsv, line 1"),
        ("a.tsv", "서\tB-LC\n\n울\tI-LC\n", r"line 3: a sentence starts with I-LC"),
        ("a.json", squad("서울에서", "서울", -4), "whole number as answer_start, got -4"),
        ("a.tsv", "", r"a\.tsv holds no examples"),
        ("a.tsv.gz", gzip.compress(KLUE.encode(), mtime=0)[:-9], r"a\.tsv\.gz is not a whole gzip"),
        ("a.json", '{"data": [\n', r"a\.json, line 2: not valid JSON"),
        ("a.json", '{"data": [{}]}', "the field 'paragraphs' is missing"),
        ("a.json", "[1]", "expected a JSON object, got 1"),
        ("a.json", squad("서울에서", "서울", 1), r"question 'q1'.*'서울' at character 1.*'울에'"),
        ("a.xlsx", "", "save its sheet as CSV"),
        ("a.txt", "표시가 없는 글", "Name one with --format"),
        ("a.spacy", "글", r"a\.spacy is not a whole DocBin"),
        ("a.zip", "글", r"a\.zip is not a whole"),
        ("a.tar.gz", "글", r"a\.tar\.gz is not a whole"),
    ],
    ids=range(15),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, data, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, name, data)


def test_utf8_that_is_valid_cp949_too_is_utf8(tmp_path):
    [doc] = read(tmp_path, "a.txt", "<치킨:CV>\x81")
    assert doc.text == "치킨\x81"


def test_quotes_and_separators_are_characters_too(tmp_path):
    [doc] = read(tmp_path, "a.tsv", '"\tO\n""""\tO\n,\tO\n;\tO\n \tO\nO\tO\n')
    assert doc.text == '"",; O'


@pytest.mark.parametrize("start", [3, 3.0, "3"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_squad_as_tools_rewrite_it(tmp_path, start, form):
    passage, answer = (unicodedata.normalize(form, text) for text in ("그는 서울에 산다", "서울"))
    [doc] = read(tmp_path, "a.json", squad(passage, answer, start))
    assert (doc.text, gold_questions(doc)) == ("그는 서울에 산다", [("무엇?", ((3, 5),))])


def test_an_impossible_question_has_no_answer(tmp_path):
    [doc] = read(tmp_path, "a.json", squad("서울에서", "서울", 0, is_impossible=True))
    assert gold_questions(doc) == [("무엇?", ())]


@pytest.mark.parametrize(
    ("passage", "answer", "expected"),
    [
        ("그는 서울에서는 살지 않았다.", "서울에서는", "서울"),
        ("그의 직업은 의사였다.", "의사였다.", "의사"),
        ("선거에서 470표를 받았다.", "470표를", "470표"),
        ("정책이 크게 바뀌었다.", "크게 바뀌었다", "크게 바뀌었다"),
        ("그는 고양이 한 마리를 키운다.", "고양이", "고양이"),
    ],
)
def test_particles_are_trimmed_on_request(tmp_path, passage, answer, expected):
    [doc] = read(
        tmp_path, "a.json", squad(passage, answer, passage.index(answer)), trim_particles=True
    )
    assert passage[slice(*gold_questions(doc)[0].answers[0])] == expected


def test_squad_faults_have_their_lines_and_cost_only_their_question(tmp_path):
    content = json.loads(squad("서울 {에서}", "서울", 0))
    questions = content["data"][0]["paragraphs"][0]["qas"]
    questions.append({"id": "q2", "question": "?", "answers": [{"text": "울", "answer_start": 0}]})
    data, log = json.dumps(content, indent=1, ensure_ascii=False), Log(skip_bad=True)
    [doc] = read(tmp_path, "a.json", data, log=log)
    assert gold_questions(doc) == [("무엇?", ((0, 2),))]
    opening_line = data[: data.index('"text": "울"')].count("\n")
    assert f"a.json, line {opening_line}: question 'q2'" in log.faults[0]

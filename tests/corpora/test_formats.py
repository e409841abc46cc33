import gzip
import json
import re
import unicodedata

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_korqa.corpora.convert import convert, read_corpus
from spacy_korqa.inputs.gold import gold_questions
from tests.support import SAMPLES, entities

KLUE = "## 주석\n서\tB-LC\n울\tI-LC\n에\tO\n \tO\n#\tO\n\n3\tB-QT\n \tI-QT\n개\tI-QT\n"


def read(tmp_path, name, data, **options):
    path = tmp_path / name
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return [doc for doc, _ in read_corpus(path, Vocab(), **options)]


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
        ("a.tsv", "서\tB-LC\n울 역\tI-LC\n", r"a\.tsv, line 2"),
        ("a.tsv", "서\tLC\n", r"a\.tsv, line 1"),
        ("a.tsv", "서\tB-LC\n\n울\tI-LC\n", r"line 3: a sentence starts with I-LC"),
        ("a.json", squad("서울에서", "서울", -4), "whole number as answer_start, got -4"),
        ("a.tsv", "", r"a\.tsv holds no examples"),
        ("a.tsv.gz", gzip.compress(KLUE.encode(), mtime=0)[:-9], r"a\.tsv\.gz is not a whole gzip"),
        ("a.json", '{"data": [\n', r"a\.json, line 2: not valid JSON"),
        ("a.json", '{"rows": []}', "the field 'data' is missing"),
        ("a.json", "[1]", "not in SQuAD's format"),
        ("a.json", squad("서울에서", "서울", 1), r"question 'q1'.*'서울' at character 1.*'울에'"),
        ("a.xlsx", "", r"expected KLUE-NER's \.tsv or SQuAD's \.json"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, data, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, name, data)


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


def test_a_split_loses_nothing(tmp_path):
    train, dev = tmp_path / "train.spacy", tmp_path / "dev.spacy"
    counts = convert(SAMPLES / "entities.tsv", train, dev=dev, dev_share=0.3)
    docs = [doc for path in (train, dev) for doc in DocBin().from_disk(path).get_docs(Vocab())]
    original = [doc for doc, _ in read_corpus(SAMPLES / "entities.tsv", Vocab())]
    assert {d.text: entities(d) for d in docs} == {d.text: entities(d) for d in original}
    assert counts[train]["texts"] + counts[dev]["texts"] == len(docs) == 30
    assert sum(len(doc.ents) for doc in docs) == (SAMPLES / "entities.tsv").read_text(
        "utf-8"
    ).count("B-")


def test_test_passages_are_left_out_and_counted(tmp_path):
    passage = read_corpus(SAMPLES / "questions.json", Vocab())[0].doc.text
    (tmp_path / "test.json").write_text(squad(passage.replace(" ", "\n"), "윤서아", 0))
    output = tmp_path / "train.spacy"
    counts = convert(SAMPLES / "questions.json", output, exclude=tmp_path / "test.json")[output]
    assert (counts["texts"], counts["texts excluded"]) == (7, 1)

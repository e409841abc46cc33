import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_korqa.batch.annotating import annotate_batch
from spacy_korqa.batch.fields import Fields
from spacy_korqa.batch.job import Batch, Position, plan_job
from spacy_korqa.batch.rows import Row
from spacy_korqa.plain.results import plain_answer, plain_entities
from tests.batch.jobs import annotate, numbered, read, write
from tests.support import SENTENCE

QUESTION = "누가 서점을 열었나?"
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def added(nlp, rows):
    batch = Batch(0, [Row(line, json.dumps(row)) for line, row in enumerate(rows, start=1)])
    lines = annotate_batch(nlp, batch, Fields()).data.splitlines()
    return [json.loads(line)["korqa"] for line in lines]


def test_results_are_those_of_the_api(nlp):
    doc = nlp(SENTENCE)
    questions = [QUESTION, "화성의 위성은 몇 개인가?", "서점은 부산에 있나요?"]
    assert added(nlp, [{"text": SENTENCE, "question": each} for each in questions]) == [
        {"entities": plain_entities(doc), "answer": plain_answer(doc._.answer(each))}
        for each in questions
    ]


@pytest.mark.parametrize("question", [None, "", " \u200b"])
def test_an_empty_question_is_no_question(light, question):
    assert added(light, [{"text": "", "question": question}]) == [{"entities": []}]


def test_a_row_that_the_pipeline_refuses_spoils_no_other(nlp):
    first, second = added(
        nlp, [{"text": SENTENCE, "question": q} for q in ("왜" * 10_001, QUESTION)]
    )
    assert "10,000 characters" in first["error"]
    assert second["answer"]["text"] == "윤서아"


def test_a_pipeline_that_fails_on_every_row_stops():
    untrained = spacy.blank("xx")
    untrained.add_pipe("korqa_ner")
    with pytest.raises(ValueError, match="has no weights"):
        added(untrained, numbered(2))


def test_questions_need_a_pipeline_that_answers(light):
    with pytest.raises(ValueError, match="Questions need korqa_qa"):
        added(light, [{"text": SENTENCE, "question": QUESTION}])


def test_a_shared_text_is_analysed_once(nlp, monkeypatch):
    texts, tokenizer = [], nlp.tokenizer
    monkeypatch.setattr(nlp, "make_doc", lambda text: texts.append(text) or tokenizer(text))
    added(nlp, [{"text": SENTENCE, "question": each} for each in (QUESTION, "언제 열었나?")])
    assert texts == [SENTENCE]


def test_the_vocabulary_does_not_grow_and_held_docs_stay_whole(nlp):
    held = nlp(SENTENCE)
    before = len(nlp.vocab.strings), len(list(nlp.vocab))
    rows = [
        {"text": f"쀍뛟{i}은 {i}91년 qzx{i}에 갔다.", "question": "언제 갔나?"} for i in range(4)
    ]
    assert added(nlp, rows) == added(nlp, rows)
    assert (len(nlp.vocab.strings), len(list(nlp.vocab))) == before
    assert held._.answer(QUESTION).span.text == "윤서아"


def test_long_rows_come_in_small_batches():
    job = plan_job(write("in.jsonl", [{"text": "가" * 200_000}] * 5), Path("out.jsonl"))
    assert [len(batch.rows) for batch in job.batches(Position())] == [2, 2, 1]


def test_other_fields_keep_their_very_characters(light):
    source = (
        f'{{"z":{"9" * 5000}, "f": 1.10, "e":1E400, "a": "\\uac00가\\ud83d", "a": [{{}}], '
        '"answer": "금", "entities": 0, "error": null, "text":"부산"'
    )
    annotate(light, write("in.jsonl", source + " }\r\n"))
    assert Path("out.jsonl").read_text("utf-8").startswith(source + ', "korqa": {"entities": [{')


@settings(max_examples=30)
@given(st.lists(st.dictionaries(st.sampled_from(["text", "id", "값"]), json_values) | json_values))
def test_any_row_comes_back(light, rows):
    batch = Batch(0, [Row(1, json.dumps(row, ensure_ascii=False)) for row in rows])
    lines = annotate_batch(light, batch, Fields(question="unasked")).data.splitlines()
    for row, line in zip(rows, lines, strict=True):
        kept = json.loads(line)
        result = kept.pop("korqa")
        assert (json.loads(result["raw"]) if "raw" in result else kept) == row


@pytest.mark.parametrize(
    ("line", "error", "is_object"),
    [
        ('{"id": 1}', "has no 'text'", True),
        ("{ }", "has no 'text'", True),
        ('{"text": null}', "'text' is null", True),
        ('{"text": 7}', "'text' is a number", True),
        ('{"text": "", "question": ["왜"]}', "'question' is a list", True),
        ('{"text": "가\\ud83d"}', "lone surrogate) at character 1", True),
        ('{"Text": "가", "TEXT": "나"}', "could each be 'text'", True),
        pytest.param(f'{{"text": "{"가" * 1_000_001}"}}', "1,000,001 characters", True, id="long"),
        ('{"text": "가", "korqa": 1}', "has 'korqa' already", False),
        ("[1, 2]", "expected an object", False),
        ('{"text": "잘린', "not JSON", False),
        pytest.param("[" * 100_000, "nested too deeply", False, id="deep"),
    ],
)
def test_a_bad_row_is_reported_and_kept(light, capsys, line, error, is_object):
    assert annotate(light, write("in.jsonl", f'{{"text": "부산"}}\n\n{line}')) == 1
    good, bad = read()
    result = bad.pop("korqa")
    assert good["korqa"]["entities"][0]["text"] == "부산"
    assert error in result["error"]
    assert result["line"] == 3
    assert bad == json.loads(line) if is_object else result["raw"] == line
    assert f"in.jsonl, line 3: {result['error']}\n" in capsys.readouterr().err


def test_an_output_can_be_annotated_again_under_another_field(light):
    annotate(light, write("in.jsonl", numbered(1)))
    with pytest.raises(ValueError, match="--field"):
        annotate(light, "out.jsonl", "again.jsonl")
    annotate(light, "out.jsonl", "again.jsonl", added="second")
    [row] = read("again.jsonl")
    assert row["second"] == row["korqa"]

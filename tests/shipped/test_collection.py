import json
import logging
import os
import zipfile

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_korqa import Collection
from spacy_korqa.ner.component import Recognizer
from tests.support import KIWI, SENTENCE, messy_texts

WHO, RIVER = "누가 서점을 열었나?", "낙동강의 길이는 얼마인가?"
TEXTS = {
    "날씨.txt": "그날은 비가 많이 내렸고 바람도 세게 불었다.",
    "빈.txt": "",
    "서점.txt": f"😀 비가  그쳤다.\r\n\r\n{SENTENCE}",
    "강.txt": "낙동강은 남해로 흘러든다. 낙동강의 길이는 510km이다.",
}


@pytest.fixture
def shelf(nlp):
    return Collection(nlp, TEXTS)


def test_an_answer_names_its_document_and_offsets(nlp, monkeypatch):
    monkeypatch.delattr(Recognizer, "_start")  # No entity model runs.
    shelf = Collection(nlp, TEXTS)
    answer = shelf.answer(WHO)
    assert (answer.source, answer.text) == ("서점.txt", "윤서아")
    assert shelf[answer.source][answer.start_char : answer.end_char] == "윤서아"
    assert (answer.span.doc.text, answer.sent.text) == (TEXTS["서점.txt"], SENTENCE)
    assert shelf.answer(RIVER).text == "510km"
    assert shelf.answer("화성의 위성은 몇 개인가?") is None
    assert len({(a.source, a.start_char, a.end_char) for a in shelf.answers(WHO, k=5)}) == 5


def test_yes_and_no_name_their_evidence(shelf):
    answer = shelf.answer("윤서아는 서울에서 서점을 열었나요?")
    assert (answer.kind, answer.text, answer.source) == ("yes_no", "아니요", "서점.txt")
    assert answer.sent.text == SENTENCE


def test_a_list_is_numbered_on_and_additions_are_found(nlp):
    shelf = Collection(nlp)
    assert (shelf.answer(WHO), shelf.answers(WHO)) == (None, [])
    shelf.add(text for text in TEXTS.values() if "낙동강" not in text)
    assert (shelf.answer(WHO).source, shelf.answer(RIVER)) == (2, None)
    shelf.add([TEXTS["강.txt"]])
    assert (list(shelf), shelf.answer(RIVER).source) == ([0, 1, 2, 3], 3)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"새.txt": "달은 둥글다.", "강.txt": "다른 글"}, "already has a text named '강.txt'"),
        (["달은 둥글다.", None], "got NoneType under 5"),
        (["달은 둥글다.", "가" * 1_000_001], "nlp.max_length is 1,000,000"),
        ("달은 둥글다.", "got one string"),
        (["달은 둥글다.", "\ud83d"], "half of a surrogate pair"),
    ],
    ids=["name", "type", "length", "string", "surrogate"],
)
def test_a_bad_addition_changes_nothing(shelf, texts, message):
    with pytest.raises((ValueError, TypeError), match=message):
        shelf.add(texts)
    assert {source: shelf[source] for source in shelf} == TEXTS
    assert {answer.source for answer in shelf.answers("달은 어떤가?", k=9)} <= set(TEXTS)


@settings(max_examples=10)
@given(texts=st.lists(messy_texts, max_size=3))
def test_a_loaded_collection_is_the_same_and_grows(nlp, tmp_path_factory, texts):
    shelf, folder = Collection(nlp, texts), tmp_path_factory.mktemp("shelf")
    shelf.to_disk(folder)
    loaded = Collection.from_disk(nlp, folder)
    for each in (shelf, loaded):
        each.add({"서점": SENTENCE})
    assert [loaded[source] for source in loaded] == [*texts, SENTENCE]
    assert loaded.answers(WHO) == shelf.answers(WHO)


def test_an_interrupted_save_leaves_the_old_one_and_the_users_files(
    nlp, shelf, tmp_path, monkeypatch
):
    (tmp_path / "notes.txt").write_text("mine")
    shelf.to_disk(tmp_path)
    shelf.add(["달은 둥글다."])

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        shelf.to_disk(tmp_path)
    assert list(Collection.from_disk(nlp, tmp_path)) == list(TEXTS)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["collection.zip", "notes.txt"]


def test_a_missing_damaged_or_later_file_is_named(nlp, shelf, tmp_path):
    with pytest.raises(FileNotFoundError, match="not a saved collection"):
        Collection.from_disk(nlp, tmp_path)
    shelf.to_disk(tmp_path)
    path = tmp_path / "collection.zip"
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(ValueError, match="truncated or damaged"):
        Collection.from_disk(nlp, tmp_path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="Upgrade spacy-korqa"):
        Collection.from_disk(nlp, tmp_path)


def test_a_pipeline_without_an_answerer_is_refused():
    with pytest.raises(ValueError, match="need korqa_qa"):
        Collection(spacy.blank("ko", config=KIWI))


def test_indexing_leaves_a_programs_log_alone(nlp, caplog):
    shelf = Collection(nlp, [f"{number}번 {SENTENCE}" for number in range(9)])
    assert shelf.answers(WHO)
    assert "bm25s" in logging.root.manager.loggerDict
    assert caplog.records == []

import gzip
import json
import unicodedata

import pytest
from hypothesis import given

from spacy_korqa.text.breaks import as_spaces
from spacy_korqa.text.normalize import normalize
from spacy_korqa.training.raw_text import (
    as_model_reads,
    describe_unread,
    highest_ranked,
    read_documents,
    read_parallel,
)
from tests.support import messy_texts

DOCUMENTS = [["첫 문단이다.", "둘째 문단이다."], ["다른 글이다."]]


def test_text_and_jsonl_give_the_same_documents(tmp_path):
    texts = ["\r\n".join(paragraphs) for paragraphs in DOCUMENTS]
    (tmp_path / "a.txt").write_bytes("\r\n \r\n\r\n".join(texts).encode("cp949"))
    rows = (json.dumps({"text": unicodedata.normalize("NFD", text)}) for text in texts)
    (tmp_path / "b.JSONL.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    (tmp_path / "c.png").write_bytes(b"\x89PNG")
    assert list(read_documents(tmp_path)) == DOCUMENTS * 2


def test_a_file_without_empty_lines_comes_in_parts(tmp_path):
    (tmp_path / "a.txt").write_text(("가" * 1000 + "\n") * 250, "utf-8")
    assert [len(document) for document in read_documents(tmp_path / "a.txt")] == [100, 100, 50]


def test_an_empty_corpus_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text(" \n\n")
    with pytest.raises(ValueError, match="holds no text"):
        list(read_documents(tmp_path))


@given(line=messy_texts)
def test_a_line_reads_as_the_pipeline_reads_it(line):
    assert as_model_reads(line) == as_spaces(normalize(line).text).strip()


def test_parallel_lines_stay_paired_past_empty_ones(tmp_path):
    (tmp_path / "ko.txt").write_text("하나\n\n셋\u2028넷\n다섯\n", "utf-8")
    rows = (json.dumps({"text": text}) for text in ("one", "two", "three\nfour", " "))
    (tmp_path / "en.jsonl").write_text("\n".join(rows))
    pairs = read_parallel(tmp_path / "ko.txt", tmp_path / "en.jsonl")
    assert list(pairs) == [("하나", "one"), ("셋 넷", "three four")]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (("a\nb\nc\n", "a"), "has 3 lines and .* has 1"),
        (("a\n\n\nd\n", "a"), "has 4 lines and .* has 1"),
        (("", "a\nb"), "has 0 lines and .* has 2"),
        (("a\n\n", "\nb\n"), "no text on the same line"),
    ],
)
def test_files_that_are_not_parallel_are_refused(tmp_path, texts, message):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    with pytest.raises(ValueError, match=message):
        list(read_parallel(*paths))


def test_empty_lines_at_the_end_of_a_parallel_file_do_not_count(tmp_path):
    (tmp_path / "ko.txt").write_text("하나\n\n \n", "utf-8")
    (tmp_path / "en.txt").write_text("one")
    assert list(read_parallel(tmp_path / "ko.txt", tmp_path / "en.txt")) == [("하나", "one")]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_rows_are_decoded_and_lose_only_a_cut_emoji(tmp_path, name):
    path = tmp_path / name
    path.write_text(json.dumps({"text": "안녕 😂\ud83d"}))
    assert list(read_documents(path)) == [["안녕 😂"]]
    assert list(read_parallel(path, path)) == [("안녕 😂", "안녕 😂")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.csv", "id,text\n1,hi", "is a table"), ("a.json", '[\n"hi"\n]', "line 1: expected")],
)
def test_other_formats_are_not_taken_for_text(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        list(read_documents(tmp_path / name))


def test_the_files_that_are_passed_over_are_named(tmp_path):
    for name in ("a.hwp", "b.hwp", "c.json", "d.txt", ".DS_Store"):
        (tmp_path / name).touch()
    with pytest.raises(ValueError, match=r"holds no text.* not its 2 \.hwp, 1 \.json\.$"):
        list(read_documents(tmp_path))
    assert describe_unread(tmp_path / "d.txt") == ""


def test_a_sample_is_the_fewest_of_the_highest_rank():
    parts = ["bb", "d", "a", "cc"]
    assert highest_ranked(parts, 4, rank=lambda part: ord(part[0]), size=len) == ["bb", "cc", "d"]

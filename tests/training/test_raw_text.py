import gzip
import json
import unicodedata

import pytest

from spacy_korqa.training.raw_text import read_documents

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

import pytest

from spacy_korqa.text.files import read_text, read_text_fields
from tests.support import SENTENCE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(f"{SENTENCE}\r\n".encode(encoding))
    assert read_text(tmp_path / "a.txt") == f"{SENTENCE}\r\n"


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(255)) * 3)
    with pytest.raises(ValueError, match=r"a\.png is not text"):
        read_text(tmp_path / "a.png")


def test_text_fields_skip_empty_rows_and_name_a_bad_one(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "가"}\r\n\r\n{"text": 1}\r\n', "utf-8")
    rows = read_text_fields(tmp_path / "a.jsonl")
    assert next(rows) == "가"
    with pytest.raises(ValueError, match=r"a\.jsonl, line 3"):
        next(rows)

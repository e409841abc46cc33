import pytest

from spacy_korqa.text.files import decode, open_text, read_text, read_text_fields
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("padding", ["", "a"])
def test_a_stream_is_detected_from_its_start(tmp_path, encoding, padding):
    text = padding + f"{SENTENCE}\r\n" * 30_000
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    with open_text(tmp_path / "a.txt") as file:
        assert file.read() == text


def test_a_given_encoding_overrides_detection():
    assert decode("é".encode("latin-1"), "a.txt", "latin-1") == "é"
    with pytest.raises(ValueError, match=r"a\.txt is not all in utf-8"):
        decode(SENTENCE.encode("cp949"), "a.txt", "utf-8")
    with pytest.raises(ValueError, match="'korean2' is no encoding"):
        decode(b"a", "a.txt", "korean2")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [SENTENCE, "Seoul 2021"])
def test_wide_text_that_cannot_be_detected_is_not_misread(encoding, text):
    with pytest.raises(ValueError, match=r"a\.txt is not text"):
        decode(text.encode(encoding), "a.txt")
    assert decode(text.encode(encoding), "a.txt", encoding) == text


@pytest.mark.parametrize("text", ["", SENTENCE * 5 + "\0"])
def test_an_empty_text_and_a_stray_nul_are_text(text):
    assert decode(text.encode(), "a.txt") == text

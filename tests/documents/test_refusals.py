import gzip
import io
import sys
import zipfile

import pytest
from hwpx.hwp5.cfb import build_compound_file
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_korqa.documents import MAX_CHARS, MAX_FILE_BYTES, read_document, read_file
from spacy_korqa.documents.limits import MAX_TEXT_BYTES, MAX_XML_BYTES
from spacy_korqa.extras import MissingExtraError
from tests.documents.making import PICTURE, archive, hangul, pdf, word
from tests.support import SENTENCE

KEY = f"<{'ab' * 32}>"
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/O{KEY}/U{KEY}/P -4>>/ID[{KEY}{KEY}]"
CASES = {
    "scan.pdf": (lambda: pdf(PICTURE), "run OCR"),
    "locked.pdf": (lambda: pdf(SENTENCE, trailer=PASSWORD), "without the password"),
    "cut.pdf": (lambda: pdf(SENTENCE)[:60], "is damaged"),
    "page.PDF": (lambda: b"<html>404</html>", "is not a PDF file"),
    "empty.docx": (bytes, "is not a DOCX file"),
    "cut.docx": (lambda: word(SENTENCE)[:3000], "is damaged"),
    "cut.hwp": (lambda: hangul(SENTENCE).to_bytes(format="hwp")[:900], "is damaged"),
    "hollow.hwpx": (lambda: archive({"Contents/header.xml": "<"}), "is damaged"),
    "old.doc": (lambda: build_compound_file([("WordDocument", b"x")]), "an old Office file"),
    "old.hwp": (lambda: b"HWP Document File V3.00 \x1a\x01", "an older"),
    "letter.doc": (lambda: rb"{\rtf1 \'c0\'b1}", "is RTF"),
    "sheet.xlsx": (lambda: archive({"xl/workbook.xml": ""}), "neither DOCX nor HWPX"),
    "bomb.docx": (lambda: archive({"word/a.xml": bytes(MAX_XML_BYTES + 1)}), "unpacks to over"),
    "bzip.docx": (lambda: archive({"word/a.xml": ""}, zipfile.ZIP_BZIP2), "a compression"),
    "bomb.gz": (lambda: gzip.compress(bytes(MAX_TEXT_BYTES + 1), 1), "over the 20,000,000 bytes"),
    "long.txt": (lambda: b"a" * (MAX_CHARS + 1), "over the 5,000,000 characters"),
    "zeros.bin": (lambda: bytes(99), "it is binary"),
}


@pytest.mark.parametrize("name", CASES)
def test_one_line_names_the_file_and_the_cause(name, capfd):
    make, cause = CASES[name]
    with pytest.raises(ValueError, match=f"^{name} [^\n]*{cause}[^\n]*$"):
        read_document(make(), name)
    assert capfd.readouterr() == ("", "")


def test_an_oversized_file_is_not_read():
    class Huge(io.BytesIO):
        def seek(self, *_):
            return MAX_FILE_BYTES + 1

    with pytest.raises(ValueError, match=r"a\.pdf is over the 500,000,000 bytes"):
        read_file(Huge(), "a.pdf")


def test_only_plain_text_does_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert read_document(SENTENCE.encode(), "a.txt").text == SENTENCE
    with pytest.raises(MissingExtraError, match=r"a\.pdf .*\[files\]"):
        read_document(pdf(SENTENCE), "a.pdf")


@pytest.fixture(scope="module")
def whole_files():
    document = hangul(SENTENCE)
    return [pdf(SENTENCE), word(SENTENCE), document.to_bytes(), document.to_bytes(format="hwp")]


@settings(max_examples=40)
@given(st.integers(0, 3), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_a_damaged_file_is_read_or_refused_in_one_line(whole_files, which, share, noise):
    data = whole_files[which]
    place = int(share * len(data))
    try:
        assert read_document(data[:place] + noise + data[place + len(noise) :], "a").text
    except ValueError as error:
        assert str(error).startswith("a ") and "\n" not in str(error)

"""Give a file to the reader of its format."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ..extras import MissingExtraError, require_extra
from ..text.files import decode
from .archives import checked_names
from .document import Document
from .limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, RefusalError, check_bytes, check_chars

_PDF, _ZIP, _RTF = b"%PDF-", b"PK\x03\x04", b"{\\rtf"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # HWP 5, old Office files and encrypted ones


def read_document(data: bytes, name: str, *, encoding: str | None = None) -> Document:
    """The content decides the format, and `encoding` applies to plain text only.

    Raises `ValueError` or `MissingExtraError`, with one line that names the file and the cause.
    """
    with _naming_refusals(name):
        check_bytes(len(data))
        with _refusing_damage():
            reader = _reader_for(data, name)
            document = reader(data) if reader else None
        if document is None:
            document = Document(decode(data, name, encoding, max_bytes=MAX_TEXT_BYTES))
        elif not document.text.strip():
            raise RefusalError("has no text. If it is a scan, run OCR on it first.")
        check_chars(len(document.text))
    return Document(document.text, tuple(f"{name} {warning}" for warning in document.warnings))


def read_file(file: BinaryIO, name: str, *, encoding: str | None = None) -> Document:
    """Like `read_document`, without holding more of a file or a pipe than the limit."""
    if file.seekable():
        start = file.tell()
        with _naming_refusals(name):
            check_bytes(file.seek(0, os.SEEK_END) - start)
        file.seek(start)
    return read_document(file.read(MAX_FILE_BYTES + 1), name, encoding=encoding)


def _reader_for(data: bytes, name: str) -> Callable[[bytes], Document] | None:
    names = checked_names(data) if data.startswith(_ZIP) else []
    if any(each.startswith("word/") for each in names):
        require_extra("files")
        from .word import read_word

        return read_word
    if "Contents/header.xml" in names or data.startswith(_COMPOUND_FILE):
        require_extra("files")
        from .hangul import read_hangul

        return read_hangul
    if names or data.startswith(_RTF):
        kind = "a zip archive that is neither DOCX nor HWPX" if names else "RTF"
        raise RefusalError(f"is {kind}. korqa reads text, PDF, DOCX, HWPX and HWP.")
    suffix = name.rpartition(".")[2].upper() if "." in name else ""
    # A PDF may have other bytes before its signature.
    if data.startswith(_PDF) or (suffix == "PDF" and _PDF in data[:1024]):
        require_extra("files")
        from .pdf import read_pdf

        return read_pdf
    if suffix in ("PDF", "DOC", "DOCX", "HWP", "HWPX"):
        raise RefusalError(
            f"is not a {suffix} file that korqa reads: it is damaged, under DRM, or in an older "
            "or another format."
        )
    return None


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (RefusalError, MissingExtraError):
        raise
    except Exception as error:  # The libraries let through whatever their parsers raise.
        cause = " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
        raise RefusalError(f"is damaged or encrypted ({cause}).") from error


@contextmanager
def _naming_refusals(name: str) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise ValueError(f"{name} {refusal}") from refusal
    except MissingExtraError as error:
        raise MissingExtraError(f"{name} is not plain text. {error}") from None

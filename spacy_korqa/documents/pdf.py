"""The text of a PDF, through PDFium."""

import threading
from contextlib import closing

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from .document import PAGE_END, Document
from .layout import text_of
from .limits import RefusalError, check_chars

_LINE_END_HYPHEN = "\x02"  # PDFium's mark, in place of the hyphen and the line end
_PAGES_TO_LIST = 10
_pdfium = threading.Lock()  # PDFium is not thread-safe, even across documents.


def read_pdf(data: bytes) -> Document:
    pages: list[str] = []
    unread, length = [], 0
    with _pdfium, closing(_open(data)) as pdf:
        for number, page in enumerate(pdf, start=1):
            with closing(page):
                text = text_of(page).replace(_LINE_END_HYPHEN, "-")
                if not text and next(page.get_objects(), None) is not None:
                    unread.append(number)
            pages.append(text + PAGE_END)
            length += len(pages[-1])
            check_chars(length)
    return Document("".join(pages), (_unread_warning(unread),) if unread else ())


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise RefusalError("is encrypted. Save a copy without the password.") from None
        raise


def _unread_warning(pages: list[int]) -> str:
    listed = ", ".join(map(str, pages[:_PAGES_TO_LIST]))
    more = f" and {len(pages) - _PAGES_TO_LIST} more" if len(pages) > _PAGES_TO_LIST else ""
    return f"has only pictures, which are not read, on page {listed}{more}."

"""The text of Hancom Office's HWPX and HWP 5 files, through python-hwpx."""

import logging
import warnings
from collections.abc import Iterator

from hwpx import HwpxDocument
from hwpx.errors import Hwp5ConversionWarning, Hwp5Error
from hwpx.oxml import HwpxOxmlParagraph

from .document import Document
from .limits import RefusalError

_PREFIX = "{http://www.hancom.co.kr/hwpml/2011/paragraph}"
# The library would put a note inside its sentence, and leaves the other two out.
_AFTER_THE_BODY = ("footNote", "endNote", "header", "footer")

# Both would print what `read_hangul` raises or returns, and the log with a traceback.
logging.getLogger("hwpx").addHandler(logging.NullHandler())
warnings.filterwarnings("ignore", category=Hwp5ConversionWarning)


def read_hangul(data: bytes) -> Document:
    document = _open(data)
    body = document.text.plain(paragraph_separator="\n\n")
    asides = dict.fromkeys(filter(str.strip, _asides(document)))
    return Document("\n\n".join([body, *asides]), tuple(_warnings(document)))


def _open(data: bytes) -> HwpxDocument:
    try:
        return HwpxDocument.open(data)
    except Hwp5Error as error:
        if error.code == "hwp5-not-hwp5":
            raise RefusalError(
                "is an old Office file, such as .doc, or an encrypted one. Save it as DOCX or "
                "PDF, without a password."
            ) from None
        raise


def _asides(document: HwpxDocument) -> Iterator[str]:
    for kind in _AFTER_THE_BODY:
        for section in document.sections:
            for paragraph in section.element.iterfind(f".//{_PREFIX}{kind}//{_PREFIX}p"):
                yield HwpxOxmlParagraph(paragraph, section).text


def _warnings(document: HwpxDocument) -> Iterator[str]:
    deletion = f".//{_PREFIX}deleteBegin"
    if any(section.element.find(deletion) is not None for section in document.sections):
        yield "has tracked deletions, which are read as text. Accept its changes first."
    if (report := document.conversion_report) and report.unconverted:
        yield f"has parts that are not read: {', '.join(sorted(report.unconverted))}."

"""Small files of each format."""

import io
import zipfile

import docx
from hwpx import HwpxDocument

PICTURE = object()  # a page with a drawing and no text
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
1 begincodespacerange <0000> <FFFF> endcodespacerange
{} beginbfchar {} endbfchar endcmap end end"""
_FONT = """<</Type/Font/Subtype/Type0/BaseFont/Test/Encoding/Identity-H/ToUnicode 4 0 R
/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Test/DW 1000
/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>
/FontDescriptor<</Type/FontDescriptor/FontName/Test/Flags 4>>>>]>>"""


def pdf(*pages, trailer=""):
    letters = sorted({letter for page in pages if page is not PICTURE for letter in page})
    codes = {letter: f"{number:04x}" for number, letter in enumerate(letters, start=36)}
    pairs = " ".join(f"<{code}> <{c.encode('utf-16-be').hex()}>" for c, code in codes.items())
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        _FONT,
        _stream(_TO_UNICODE.format(len(codes), pairs)),
    ]
    for page in pages:
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 900 800]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(_stream("9 9 99 99 re f" if page is PICTURE else _lines(page, codes)))
    data, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{data}xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\n"
        f"startxref\n{len(data)}\n%%EOF"
    ).encode()


def _lines(page, codes):
    """A line that starts with # is set larger, and each | moves on to the next cell."""
    shown = [
        f"BT /F {14 if line.startswith('#') else 10} Tf {20 + 100 * column} {700 - 16 * row} Td "
        f"<{''.join(map(codes.get, cell))}> Tj ET"
        for row, line in enumerate(page.splitlines())
        for column, cell in enumerate(line.removeprefix("#").split("|"))
    ]
    return " ".join(shown)


def _stream(text):
    return f"<</Length {len(text)}>>\nstream\n{text}\nendstream"


def word(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document)


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def hangul(*paragraphs):
    document = HwpxDocument.new()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def archive(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as written:
        for name, data in members.items():
            written.writestr(name, data)
    return file.getvalue()

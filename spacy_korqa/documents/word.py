"""The text of a DOCX file.

python-docx opens it. Its own `text` leaves out text boxes, notes, form fields and tracked
insertions, so this reads the elements.
"""

import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from .document import Document

_PARAGRAPH, _ROW, _CELL, _BOX = map(qn, ("w:p", "w:tr", "w:tc", "w:txbxContent"))
_TEXT = {qn("w:t"), qn("m:t")}
_CHARACTERS = {
    **dict.fromkeys([qn("w:tab"), qn("w:ptab")], "\t"),
    **dict.fromkeys([qn("w:br"), qn("w:cr")], "\n"),
    qn("w:noBreakHyphen"): "-",
}
_NOT_TEXT = {
    *map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr")),  # deletions, ruby, and tab stops
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a box's second copy
}
_AFTER_THE_BODY = (
    RELATIONSHIP_TYPE.FOOTNOTES,
    RELATIONSHIP_TYPE.ENDNOTES,
    RELATIONSHIP_TYPE.HEADER,
    RELATIONSHIP_TYPE.FOOTER,
)


def read_word(data: bytes) -> Document:
    document = docx.Document(io.BytesIO(data))
    asides = (
        block
        for kind in _AFTER_THE_BODY
        for link in document.part.rels.values()
        if link.reltype == kind
        for block in _blocks(parse_xml(link.target_part.blob))
    )
    # Each section may repeat a header.
    return Document("\n\n".join([*_blocks(document.element), *dict.fromkeys(asides)]))


def _blocks(parent: Any) -> Iterator[str]:
    """Each paragraph with its text boxes after it, and each row of a table."""
    for block in _outermost(parent, {_PARAGRAPH, _ROW}):
        if block.tag == _ROW:
            text = "\t".join("\n".join(_blocks(cell)) for cell in _outermost(block, {_CELL}))
            boxes = []
        else:
            parts = list(_outermost(block, {*_TEXT, *_CHARACTERS, _BOX}))
            boxes = [part for part in parts if part.tag == _BOX]
            text = "".join(map(_text_of, parts))
        if text.strip():
            yield text
        for box in boxes:
            yield from _blocks(box)


def _text_of(part: Any) -> str:
    return (part.text or "") if part.tag in _TEXT else _CHARACTERS.get(part.tag, "")


def _outermost(parent: Any, tags: set[str]) -> Iterator[Any]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_TEXT:
            yield from _outermost(child, tags)

from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.documents import Document, read_document
from tests.documents.making import PICTURE, hangul, pdf, saved, word
from tests.support import SENTENCE

MAKERS = {
    "txt": lambda text: text.encode("cp949"),
    "pdf": pdf,
    "docx": word,
    "hwpx": lambda text: hangul(text).to_bytes(),
    "hwp": lambda text: hangul(text).to_bytes(format="hwp"),
}


@pytest.mark.parametrize("suffix", MAKERS)
def test_the_content_decides_the_format(suffix):
    data = MAKERS[suffix](SENTENCE)
    for name in (f"a.{suffix}", f"A.{suffix.upper()}", "(standard input)", "misnamed.txt"):
        document = read_document(data, name)
        assert (document.text.strip(), document.warnings) == (SENTENCE, ())
        assert document.page_at(0) == (1 if suffix == "pdf" else None)


def test_a_pdf_keeps_its_lines_and_counts_empty_pages():
    document = read_document(pdf("첫째 줄\n둘째 줄", "", "셋째 쪽 😀"), "a.pdf")
    assert document == Document("첫째 줄\n둘째 줄\f\f셋째 쪽 😀\f")
    assert document.page_at(document.text.index("셋")) == 3


def test_a_pdf_keeps_a_hyphen_at_a_line_end():
    assert read_document(pdf("a well-\nknown shop"), "a.pdf").text == "a well-known shop\f"


def test_a_pdf_may_start_late():
    assert read_document(b"\r\n" + pdf(SENTENCE), "a.PDF").text == f"{SENTENCE}\f"


def test_scanned_pages_among_others_are_named():
    document = read_document(pdf(SENTENCE, PICTURE, PICTURE), "a.pdf")
    assert document.warnings == ("a.pdf has only pictures, which are not read, on page 2, 3.",)


def test_threads_read_pdfs_at_once():
    texts = [f"{number}번째 보고서" for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        read = pool.map(lambda text: read_document(pdf(text), "a.pdf").text, texts)
    assert list(read) == [f"{text}\f" for text in texts]


@given(st.lists(st.text("가 \n", max_size=4), min_size=1, max_size=5))
def test_every_character_is_on_its_page(pages):
    document = Document("".join(f"{page}\f" for page in pages))
    expected = [number for number, page in enumerate(pages, start=1) for _ in f"{page}\f"]
    assert list(map(document.page_at, range(len(document.text)))) == expected


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_docx_gives_tables_boxes_notes_and_accepted_changes():
    box = f"<w:txbxContent><w:p>{run('글상자')}</w:p></w:txbxContent>"
    content = f"""<w:sdt {nsdecls("w")}
      xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><w:sdtContent><w:p>
      <w:pPr><w:tabs><w:tab w:val="left" w:pos="9"/></w:tabs></w:pPr>
      {run("윤서")}<w:hyperlink>{run("아는 ")}</w:hyperlink>
      <w:r><mc:AlternateContent>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
      </mc:AlternateContent></w:r>
      <w:del><w:r><w:delText>서울</w:delText></w:r></w:del>
      <w:moveFrom>{run("대구")}</w:moveFrom><w:ins>{run("부산")}</w:ins>{run("에 산다.")}
    </w:p></w:sdtContent></w:sdt>"""
    document = docx.Document()
    document.element.body.insert(0, parse_xml(content))
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "합친 칸"
    table.cell(1, 0).text = "대표"
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = "박지훈"
    document.sections[0].header.paragraphs[0].text = "머리말"
    notes = f"<w:footnotes {nsdecls('w')}><w:footnote><w:p>{run('각주')}</w:p></w:footnote>"
    part = Part(
        PackURI("/word/footnotes.xml"),
        CONTENT_TYPE.WML_FOOTNOTES,
        f"{notes}</w:footnotes>".encode(),
        document.part.package,
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert read_document(saved(document), "a.docx").text.split("\n\n") == [
        *("윤서아는 부산에 산다.", "글상자", "합친 칸", "대표\t박지훈", "각주", "머리말")
    ]


@pytest.mark.parametrize("format", ["hwpx", "hwp"])
def test_hangul_gives_tables_boxes_and_notes_outside_their_sentence(format):
    document = hangul()
    paragraph = document.add_paragraph("회원은 120")
    document.notes.add_footnote("각주", paragraph)
    paragraph.add_run("명이다.")
    table = document.add_table(1, 2)
    table.cell(0, 0).text, table.cell(0, 1).text = "대표", "박지훈"
    document.shapes.add_rectangle().set_draw_text("글상자")
    document.page.set_header(text="머리말")
    text = read_document(document.to_bytes(format=format), f"a.{format}").text
    assert [block.strip() for block in text.split("\n\n")] == [
        *("회원은 120명이다.", "대표\t박지훈", "글상자", "각주", "머리말")
    ]


def test_hangul_warns_of_tracked_deletions():
    document = hangul()
    document.tracking.delete(document.add_paragraph("서울 부산"), match="서울")
    read = read_document(document.to_bytes(), "a.hwpx")
    assert "서울" in read.text
    assert "a.hwpx has tracked deletions" in read.warnings[0]


def test_a_pdf_keeps_its_headings_and_cells_apart():
    page = "#지역별 실적\n매출이 크게\n늘었다.\n부산|김도윤|120억 원"
    expected = "지역별 실적\n\n매출이 크게\n늘었다.\n부산\t김도윤\t120억 원\f"
    assert read_document(pdf(page), "a.pdf").text == expected


def test_a_pdfs_emoji_is_whole_and_text_off_the_page_is_left_out():
    assert read_document(pdf(f"📚 서점{'|' * 10}밖"), "a.pdf").text == "📚 서점\f"


@pytest.mark.parametrize(
    ("encoding", "stray"), [("utf-8", b"\xec"), ("cp949", b"\xff"), ("utf-16", b"\x31")]
)
def test_a_stray_byte_is_named(encoding, stray):
    with pytest.raises(ValueError, match="stray bytes"):
        read_document(f"{SENTENCE}\n".encode(encoding) + stray, "a.txt")


def test_a_wrong_encoding_is_not_taken_for_stray_bytes():
    with pytest.raises(ValueError, match="is not all in utf-8"):
        read_document(SENTENCE.encode("cp949"), "a.txt", encoding="utf-8")

import io
import tarfile
import zipfile

import pytest
from spacy.vocab import Vocab

from spacy_korqa.corpora.log import Log
from spacy_korqa.corpora.reading import read_corpus
from tests.corpora.reading import read, read_entities, write
from tests.support import entities

KMOU = "## 1\n## 남북이 만났다\n## <남:ORG><북:ORG>이 만났다\n남북\t남북\tNNG\tB-ORG\n\n"


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("<윤서아:PS>는 <부산:lc>에", "윤서아는 부산에", [("윤서아", "PS"), ("부산", "LC")]),
        ("1 < <2:QT> > 0", "1 < 2 > 0", [("2", "QT")]),
        ("<<파도:AF>>를", "<파도>를", [("파도", "AF")]),
        ("<<2>:QT>번", "<2>번", [("<2>", "QT")]),
        ("<10:30:TI> - 끝", "10:30 - 끝", [("10:30", "TI")]),
        ("<Re:Zero> <사진: AP> <나:PS>", "<Re:Zero> <사진: AP> 나", [("나", "PS")]),
        ("#<부산:지명>", "#부산", [("부산", "지명")]),
    ],
)
def test_marks_and_literal_brackets(tmp_path, line, text, expected):
    data = line + ("\n\n<가:LC>" if ":lc" in line else "")
    assert read_entities(tmp_path, "a.txt", data)[0] == (text, expected)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<<서울:LC>대:OG>", "marks overlap"),
        ("서울:LC>에", "no < opens"),
        ("<서울:LC 에", "no > closes"),
        ("< :LC>에", "' ' .* is only space"),
    ],
)
def test_a_broken_mark_is_named(tmp_path, line, message):
    with pytest.raises(ValueError, match=rf"a\.txt, line 2: {message}"):
        read(tmp_path, "a.txt", f"<부산:LC>\n{line}")


@pytest.mark.parametrize("name", ["folder", "a.zip", "a.tar.gz"])
def test_kmou_among_its_repositorys_other_files(tmp_path, name):
    files = {
        "NER/말뭉치/00002_NER.txt": KMOU,
        "NER/말뭉치/00001_NER.txt": KMOU.replace("\n", "\r\n"),
        "NER/말뭉치/._00001_NER.txt": "\0",
        "NER/말뭉치/README.txt": "읽어 보세요",
        "NER/other/vocab.txt": "가\n나\n",
    }
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
        for file, text in files.items():
            zipped.write(write(tmp_path / "folder", file, text), file)
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as tar:
        for file, text in files.items():
            member = tarfile.TarInfo(file)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    log = Log()
    references = read_corpus(tmp_path / name, Vocab(), log=log)
    assert [(article, doc.text, entities(doc)) for doc, article in references] == [
        (f"0000{n}_NER.txt", "남북이 만났다", [("남", "ORG"), ("북", "ORG")]) for n in (1, 2)
    ]
    assert log.counts.total() == 2


def test_kmou_marks_must_match_their_sentence(tmp_path):
    with pytest.raises(ValueError, match=r"line 8: without its marks, this is not the sentence"):
        read(tmp_path, "a.txt", KMOU + KMOU.replace(">이", ">은"))

import json
import re
import shlex
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path

import pytest

from spacy_korqa import Collection
from spacy_korqa.cli import collecting, reading
from spacy_korqa.documents import read_document
from tests.documents.making import pdf
from tests.support import ROOT, SENTENCE

WHO, RIVER = "누가 서점을 열었나요?", "낙동강의 길이는 510km이다."


def test_the_examples_of_the_docs(korqa):
    Path("reports").mkdir()
    Path("reports/river.pdf").write_bytes(pdf("하천 보고서", RIVER))
    page = (ROOT / "docs" / "command.md").read_text("utf-8")
    examples = re.findall(r"^\$ korqa (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(examples) == page.count("$ korqa") > 0
    for command, shown in examples:
        output = korqa(*shlex.split(command)).output
        assert OutputChecker().check_output(shown, output, ELLIPSIS | NORMALIZE_WHITESPACE), output


@pytest.mark.parametrize("data", [SENTENCE.encode("cp949"), pdf(SENTENCE)], ids=["text", "pdf"])
def test_entities_from_standard_input(korqa, data):
    result = korqa("ents", input=data)
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [(row[1], row[2], row[4]) for row in rows] == [
        *(("0:3", "PS", "윤서아"), ("5:13", "DT", "2021년 5월"), ("14:16", "LC", "부산"))
    ]
    assert (result.exit_code, result.stderr) == (0, "")


def test_entities_cross_lines_and_pages(korqa):
    data = pdf(
        "오랫동안 준비한 끝에 드디어 소설가 김도\n윤은 오래 꿈꾸던 서점을 지난 2021년",
        SENTENCE[11:],
    )
    [line] = korqa("ents", "--json", input=data).stdout.splitlines()
    text, entities = read_document(data, "a.pdf").text, json.loads(line)["entities"]
    assert all(text[each["start_char"] : each["end_char"]] == each["text"] for each in entities)
    assert [(each["text"][-8:], each["page"]) for each in entities] == [
        *(("김도\n윤", 1), ("2021년\f5월", 1), ("부산", 2))
    ]


def test_an_encoding_overrides_detection(korqa):
    data = SENTENCE.encode("utf-16-le")
    assert korqa("ents", input=data).exit_code == 2
    assert "윤서아" in korqa("ents", "--encoding", "utf-16-le", input=data).stdout


def test_finding_nothing_exits_with_1(korqa):
    Path("empty.txt").touch()
    for command in (["ents"], ["questions"], ["ask", WHO]):
        result = korqa(*command, "empty.txt")
        assert (result.exit_code, result.stdout) == (1, "")
    assert korqa("ents", input="그냥 좋다").exit_code == 1
    result = korqa("ask", "화성의 위성은 몇 개인가?", "news.txt", "--json")
    assert (result.exit_code, json.loads(result.stdout)["answer"]) == (1, None)


def test_a_yes_or_no_marks_its_evidence(korqa):
    result = korqa("ask", "윤서아는 서울에서 서점을 열었나요?", "news.txt")
    assert result.stdout.splitlines()[:2] == ["아니요", f"[{SENTENCE}]"]


def test_an_empty_question_is_trouble(korqa):
    result = korqa("ask", " ", "news.txt")
    assert (result.exit_code, result.output) == (2, "korqa: The question is empty.\n")


@pytest.mark.parametrize("command", [["ents"], ["questions"], ["ask", WHO]])
def test_a_pipeline_without_the_component_is_trouble(korqa, blank, monkeypatch, command):
    monkeypatch.setattr(reading, "start_pipeline", lambda _: blank)
    result = korqa(*command, "news.txt")
    assert result.exit_code == 2
    assert result.stderr.endswith("has [].\n")


def test_questions_give_their_answers_pages(korqa):
    result = korqa("questions", "-", "-n", "2", "--json", input=pdf("목차", SENTENCE))
    assert [each["answer"]["page"] for each in json.loads(result.stdout)["questions"]] == [2, 2]


def test_a_saved_collection_answers_as_its_files_did(korqa, monkeypatch):
    monkeypatch.setattr(collecting, "_CHARS_AT_A_TIME", 20)
    Path("in").mkdir()
    files = {"in/a.txt": RIVER.encode(), "in/b.pdf": pdf("목차", "", SENTENCE), "in/c.txt": b"c"}
    for name, data in files.items():
        Path(name).write_bytes(data)
    direct = korqa("ask", WHO, "in", "--json").stdout
    assert json.loads(korqa("index", "in", "out", "--json").stdout)["files"] == list(files)
    Path("in").rename("gone")
    for saved in ("out", "out/collection.zip"):
        assert korqa("ask", WHO, saved, "--json").stdout == direct
    answer = json.loads(direct)["answer"]
    assert (answer["text"], answer["file"], answer["page"]) == ("윤서아", "in/b.pdf", 3)


def test_collections_and_files_are_asked_together(korqa, nlp):
    Collection(nlp, [RIVER]).to_disk("shelf")
    assert korqa("ask", WHO, "shelf", "news.txt").stdout.startswith("윤서아\n")
    result = korqa("ask", "낙동강의 길이는 얼마인가?", "shelf", "news.txt")
    assert result.stdout.splitlines()[2].startswith("0\t9:14")


@pytest.mark.parametrize("out", ["news.txt", "notes", "theirs", "."])
def test_index_overwrites_only_a_collection(korqa, out):
    for path in (Path("notes/a.txt"), Path("theirs/collection.zip")):
        path.parent.mkdir()
        path.write_text("mine")
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    result = korqa("index", "notes", out)
    assert result.exit_code == 2
    assert "Choose another name" in result.stderr
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_index_replaces_its_own_collection_unless_nothing_is_read(korqa, nlp):
    assert korqa("index", ".", "out").exit_code == 0
    Path("river.txt").write_text(RIVER, "utf-8")
    assert korqa("index", ".", "out").exit_code == 0
    assert korqa("index", "misspelt", "out").exit_code == 2
    assert list(Collection.from_disk(nlp, "out")) == ["news.txt", "river.txt"]

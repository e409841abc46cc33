import json
import os
import unicodedata
from pathlib import Path

import pytest

from tests.documents.making import PICTURE, pdf
from tests.support import SENTENCE


def files_of(result):
    return [json.loads(line)["file"] for line in result.stdout.splitlines()]


def test_a_folder_is_read_once_without_its_hidden_files(korqa):
    for name in ("a/b/c.TXT", "a/.git/x", "a/.DS_Store", "a/~$c.docx", "a/Thumbs.db", "d/e.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(SENTENCE, "utf-8")
    Path("a/b/circle").symlink_to("..")
    Path("a/linked").symlink_to("../d")
    result = korqa("ents", "a", "a/b/c.TXT", "--json")
    assert files_of(result) == ["a/b/c.TXT", "a/linked/e.txt"]
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["ents", "."], "윤서아"),
        (["ask", "누가 열었나?", "."], "윤서아"),
        (["index", ".", "o"], "1 file"),
    ],
)
def test_unreadable_files_are_reported_and_the_rest_is_read(korqa, command, shown):
    Path("a.pdf").write_bytes(pdf(PICTURE))
    Path("b.txt").symlink_to("nowhere")
    os.mkfifo("c.txt")
    result = korqa(*command)
    assert shown in result.stdout
    assert result.exit_code == 2
    assert sorted(line.split()[1] for line in result.stderr.splitlines()) == [
        *("a.pdf", "b.txt", "c.txt")
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ents", "none.txt"], "none.txt: No such file or directory."),
        (["ask", "누가?", "none.txt"], "none.txt: No such file or directory."),
        (["ask", "누가?", ""], "A file's name is empty."),
        (["index", "empty", "out"], "empty has no files to read."),
        (["questions", "empty"], "empty is a folder, and this needs a file."),
    ],
)
def test_one_line_gives_the_cause(korqa, arguments, message):
    Path("empty").mkdir()
    result = korqa(*arguments)
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", f"korqa: {message}\n")


def test_a_warning_is_no_trouble(korqa):
    result = korqa("ents", input=pdf(SENTENCE, PICTURE))
    assert result.exit_code == 0
    assert "on page 2" in result.stderr


def test_decomposed_and_undecodable_names_survive_a_collection(korqa):
    decomposed = unicodedata.normalize("NFD", "글.txt")
    Path("news.txt").rename(decomposed)
    Path(os.fsdecode("강.txt".encode("cp949"))).write_text("낙동강의 길이는 510km이다.", "utf-8")
    assert files_of(korqa("ents", ".", "--json")) == [decomposed, r"\xb0\xad.txt"]
    korqa("index", ".", "out")
    assert "\\xb0\\xad.txt\t" in korqa("ask", "낙동강의 길이는 얼마인가?", "out").stdout

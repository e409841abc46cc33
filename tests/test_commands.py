import os
import subprocess

from tests.support import ROOT, SENTENCE, python

DEMO = ROOT / "scripts" / "demo.py"


def test_help_does_not_import_spacy():
    result = python("-X", "importtime", "-m", "spacy_korqa", "--help")
    assert "convert" in result.stdout
    assert " spacy\n" not in result.stderr


def test_a_command_names_the_extra_that_it_needs(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from spacy_korqa.cli import main; main()"
    result = python("-c", program, "train", ROOT / "configs/ner.cfg", "-o", tmp_path, check=False)
    assert result.returncode == 1
    assert 'pip install ".[train]"' in result.stderr


def test_demo_on_the_bundled_text():
    result = python(DEMO)
    assert {"윤서아", "파도책방", "120명"} <= set(result.stdout.splitlines())
    assert result.stderr == "korqa: The text does not say.\n"


def test_demo_on_a_users_file(tmp_path):
    (tmp_path / "글.txt").write_bytes(SENTENCE.encode("cp949"))
    output = python(DEMO, "--file", tmp_path / "글.txt", "--question", "누가 서점을 열었나?").stdout
    assert "\n[윤서아]는 2021년" in output


def test_demo_names_a_missing_file(tmp_path):
    result = python(DEMO, "--file", tmp_path / "none.txt", check=False)
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1
    assert "none.txt" in result.stderr


def test_make_passes_a_question_on_as_text(tmp_path):
    fake = tmp_path / ".venv-demo" / "bin" / "python"
    fake.parent.mkdir(parents=True)
    fake.write_text('#!/bin/sh\nprintf %s "$3"\n')
    fake.chmod(0o755)
    question = "\"$5\"와 '$(shell touch ran)' `touch ran`; 중에?"
    command = [
        "make",
        "-f",
        ROOT / "Makefile",
        "-o",
        ".venv-demo/installed",
        "demo",
        f"QUESTION={question}",
    ]
    output = subprocess.check_output(command, cwd=tmp_path, env={"PATH": os.environ["PATH"]})
    assert output.decode() == f"--question={question}"
    assert not (tmp_path / "ran").exists()

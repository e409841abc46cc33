import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_korqa.batch import cluster
from spacy_korqa.batch.annotating import annotate_here
from spacy_korqa.cli import app
from tests.batch.jobs import annotate, numbered, read, write
from tests.support import ROOT


def test_ctrl_c_then_a_kill_then_the_rest(light):
    write("in.jsonl", numbered(1000, bad=[1, 30]))
    annotate(light, "in.jsonl", "whole.jsonl", batch_rows=1000)
    args = ["annotate", "in.jsonl", "out.jsonl", "--model", str(light.path)]

    for stop, line, status in [(signal.SIGINT, 2, 130), (signal.SIGKILL, 31, -signal.SIGKILL)]:
        with subprocess.Popen(
            [sys.executable, "-m", "spacy_korqa", *args, "--batch-size=1"],
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            # A shell's background jobs ignore Ctrl-C, and pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert any(f"line {line}:" in report for report in process.stderr)
            process.send_signal(stop)
            assert "Traceback" not in process.stderr.read()
        assert process.returncode == status
        assert not Path("out.jsonl").exists()

    result = CliRunner().invoke(app, args)
    assert Path("out.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
    assert (result.exit_code, result.stdout) == (3, "")
    assert result.stderr.splitlines()[1:] == [
        "in.jsonl, line 2: 'text' is null, not a string.",
        "in.jsonl, line 31: 'text' is null, not a string.",
        "out.jsonl has 1,000 rows, 2 of them with an error.",
    ]


def test_a_terminal_gets_live_progress(light, monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    annotate(light, write("in.jsonl", numbered(4)))
    assert "a second" in capsys.readouterr().err


def test_trouble_exits_with_2_as_in_the_other_commands():
    result = CliRunner().invoke(app, ["annotate", "none.jsonl", "out.jsonl"])
    assert (result.exit_code, result.stderr) == (2, "korqa: none.jsonl is missing.\n")


def test_a_files_name_cannot_steer_the_terminal(light, capsys):
    annotate(light, write("\x1b[2J.jsonl", numbered(2, bad=[1])))
    assert capsys.readouterr().err.startswith(r"\u001b[2J.jsonl, line 2: ")


@pytest.mark.parametrize(
    ("args", "address"),
    [
        ("in.csv out.jsonl --ray", "local"),
        ("--ray in.csv out.jsonl", "local"),
        ("in.csv out.jsonl --ray --workers 2", "local"),
        ("--ray auto in.csv out.jsonl", "auto"),
        ("in.csv out.jsonl --ray head:6379", "head:6379"),
    ],
)
def test_the_address_is_optional(light, monkeypatch, args, address):
    given = []

    def without_ray(*args, address, workers):
        given.append(address)
        return annotate_here(*args)

    monkeypatch.setattr(cluster, "annotate_on_ray", without_ray)
    write("in.csv", "id,글\n1,부산\n")
    options = ["--column", "글", "--model", str(light.path)]
    assert CliRunner().invoke(app, ["annotate", *options, *args.split()]).exit_code == 0
    assert given == [address]
    assert read()[0]["korqa"]["entities"][0]["label"] == "LC"

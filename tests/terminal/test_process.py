"""What only a real process shows: pipes, signals, locales and terminals."""

import contextlib
import os
import pty
import signal
import subprocess
import sys
from subprocess import PIPE

import spacy

from tests.support import BASE_INSTALL, SENTENCE, SHIPPED, python

KORQA = ["-c", f"{BASE_INSTALL}\nfrom spacy_korqa.cli import main; main()"]


def start(*arguments, **options):
    return subprocess.Popen([sys.executable, *KORQA, *map(str, arguments)], **options)


def test_an_ascii_locale_gets_utf8_and_a_terminal_gets_progress(tmp_path):
    (tmp_path / "[b]글.txt").write_text(SENTENCE, "utf-8")
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TERM": "xterm"}
    screen, terminal = pty.openpty()
    process = start(
        "ents", tmp_path, "-m", SHIPPED, env=os.environ | ascii, stdout=PIPE, stderr=terminal
    )
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # at the end of a terminal's output
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    output = process.communicate()[0].decode()
    assert output.startswith(f"{tmp_path}/[b]글.txt\t0:3\tPS\t")
    assert output.endswith("\t부산\n") and "\x1b" not in output
    assert b"Loading" in shown and process.returncode == 0


def test_a_text_past_spacys_limit_and_a_closed_pipe(tmp_path):
    pipeline = spacy.blank("xx")
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "LC", "pattern": "Busan"}])
    pipeline.to_disk(tmp_path / "ruler")
    (tmp_path / "a.txt").write_text(f"Busan {'x' * 200} " * (pipeline.max_length // 200))
    process = start("ents", tmp_path / "a.txt", "-m", tmp_path / "ruler", stdout=PIPE, stderr=PIPE)
    assert process.stdout.readline().endswith(b"\tBusan\n")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_it_quietly():
    def hear_ctrl_c():  # A test run in the background inherits a shell's deafness to it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start("ents", "none.txt", "-", stdin=PIPE, stderr=PIPE, preexec_fn=hear_ctrl_c)
    assert b"none.txt" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGINT)


def test_an_unknown_model_gets_one_line():
    result = python(*KORQA, "ents", "--model", "ko_none", input=SENTENCE, check=False)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2
    assert "ko_none is neither installed" in line

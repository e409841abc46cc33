"""`korqa serve`."""

import re
import signal
import subprocess
import sys

import httpx2
import pytest
import spacy

from spacy_korqa.server.running import LOOPBACK_NAMES, host_names, listen
from tests.support import BASE_INSTALL, ROOT, python


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_it_serves_on_loopback_logs_no_request_and_stops(tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "Busan"}])
    nlp.to_disk(tmp_path)
    program = f"{BASE_INSTALL}\nfrom spacy_korqa.cli import main; main()"
    options = ["--port", "0", "--model", tmp_path, "--max-chars", "9", "--allow-host", "my.test"]
    with subprocess.Popen(
        [sys.executable, "-c", program, "serve", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=ROOT,
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                reply = client.post("/ents?secret", json={"text": "in Busan"})
                assert reply.json()["entities"][0]["start_char"] == 3
                assert client.get("/health", headers={"Host": "my.test"}).json()["max_chars"] == 9
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read().strip() == ""


def test_a_port_in_use_gets_one_line():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = python("-m", "spacy_korqa", "serve", "--port", port, check=False, cwd=ROOT)
    assert result.returncode == 2
    assert re.fullmatch(rf"korqa: Cannot listen on 127.0.0.1, port {port}: .+\n", result.stderr)


def test_an_empty_host_does_not_mean_every_address():
    with pytest.raises(ValueError, match="--host"):
        listen("", 0)


def test_the_command_starts_without_the_servers_libraries():
    program = "import sys, spacy_korqa.cli; print({'fastapi', 'uvicorn', 'spacy'} & {*sys.modules})"
    assert python("-c", program, cwd=ROOT).stdout == "set()\n"


def test_the_names_that_are_answered():
    assert set(host_names("::1", given="::1", allowed=[])) == set(LOOPBACK_NAMES)
    assert host_names("0.0.0.0", given="0.0.0.0", allowed=[]) == ["*"]
    named = host_names("0.0.0.0", given="0.0.0.0", allowed=["my.test"])
    assert "my.test" in named
    assert "*" not in named

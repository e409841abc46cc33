"""The same work through a new Python process, the command and the server."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from server import RATE_CLIENTS, Server, serving

from spacy_korqa.cli.status import NOTHING_FOUND
from spacy_korqa.plain.results import Json

_FIRST_TEXT = "import sys, spacy; spacy.load(sys.argv[1])(sys.argv[2])"


def start_and_read(python: str, model: str, texts: list[str]) -> None:
    for text in texts:
        subprocess.run([python, "-c", _FIRST_TEXT, model, text], check=True)


def start_and_serve(python: str, model: str, texts: list[str]) -> None:
    for text in texts:
        with serving(model, python) as server:
            post(server, "/ents", [{"text": text}])


@dataclass
class Command:
    """Each call is a new process, so its time includes the start."""

    python: str
    model: str

    def ents(self, texts: list[str]) -> None:
        for text in texts:
            with _saved("text.txt", text) as file:
                self._run("ents", file, "--json")

    def annotate(self, texts: list[str]) -> None:
        with _saved("rows.jsonl", "".join(json.dumps({"text": t}) + "\n" for t in texts)) as file:
            self._run("annotate", file, file.with_stem("out"))

    def _run(self, *arguments: str | Path) -> None:
        command = [self.python, "-m", "spacy_korqa", *arguments, "--model", self.model]
        status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
        assert status == 0 or (arguments[0], status) == ("ents", NOTHING_FOUND), command


@contextmanager
def _saved(name: str, content: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        Path(folder, name).write_text(content, "utf-8")
        yield Path(folder, name)


def post(server: Server, path: str, requests: Iterable[Json]) -> None:
    with server.connect() as connection:
        for request in requests:
            body = json.dumps(request, ensure_ascii=False).encode()
            connection.request("POST", path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            reply = response.read()
            assert response.status == 200, reply


def post_together(server: Server, path: str, requests: list[Json]) -> None:
    shares = [requests[i::RATE_CLIENTS] for i in range(RATE_CLIENTS)]
    with ThreadPoolExecutor(RATE_CLIENTS) as pool:
        list(pool.map(lambda share: post(server, path, share), shares))

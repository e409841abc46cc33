"""Servers for the tests, on free loopback ports."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx2
import spacy
import uvicorn
from spacy.language import Language

from spacy_korqa.server import running
from spacy_korqa.server.app import create_app
from spacy_korqa.server.limits import Limits


@contextmanager
def serving(nlp, **limits):
    """Gives a client of a real server."""
    limits = Limits(**limits)
    server = uvicorn.Server(running.configure(create_app(nlp, limits=limits), limits))
    with running.listen("127.0.0.1", 0) as listener:
        client = httpx2.Client(
            base_url=running.url_of(listener), timeout=120, trust_env=False, verify=False
        )
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield client
        finally:
            client.close()
            server.should_exit = True
            thread.join()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def connect(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)


def start_post(client, header, body=b""):
    """A connection on which a request to /ents has been sent, as far as `body` goes."""
    connection = connect(client)
    head = f"POST /ents HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{header}"
    connection.sendall(f"{head}\r\n\r\n".encode() + body)
    return connection


class Gate:
    """A component that records its texts, waits at "hold…" and fails at "fail…"."""

    def __init__(self):
        self.seen, self.opened = [], threading.Event()

    def __deepcopy__(self, _):
        return self

    def __call__(self, doc):
        self.seen.append(doc.text)
        if doc.text.startswith("hold"):
            assert self.opened.wait(60)
        if doc.text.startswith("fail"):
            raise ValueError(f"Cannot read {doc.text}")
        return doc


Language.factory("server_test_gate", func=lambda nlp, name: Gate())


def gated_pipeline():
    """A quick pipeline with neither of korqa's components, and its gate."""
    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "Busan"}])
    gate = nlp.add_pipe("server_test_gate")
    return nlp, gate

"""Overload, uploads and the log, on real sockets and a pipeline that waits when told to."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from spacy_korqa.server.limits import Limits
from tests.server.live import connect, gated_pipeline, serving, start_post, wait_until


@contextmanager
def gated(**limits):
    nlp, gate = gated_pipeline()
    with serving(nlp, **limits) as client, ThreadPoolExecutor(8) as pool:
        gate.seen.clear()
        try:
            yield client, gate, lambda text: pool.submit(client.post, "/ents", json={"text": text})
        finally:
            gate.opened.set()


def occupy(gate, post, *texts):
    for text in texts:
        post(text)
        wait_until(lambda text=text: text in gate.seen)


def wait_for_queue(client, length):
    wait_until(lambda: client.get("/health").json()["waiting"] == length)


@pytest.mark.parametrize("limit", [{"waiting": 2}, {"waiting_chars": 10}])
def test_overload_gets_503_while_health_answers(limit):
    with gated(**limit) as (client, gate, post):
        occupy(gate, post, "hold 1", "hold 2")
        waiting = [post("Busan 1"), post("Busan 2")]
        wait_for_queue(client, 2)
        refused = post("Busan 3").result()
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
        gate.opened.set()
        assert [each.result().status_code for each in waiting] == [200, 200]
        assert post("Busan 3").result().json()["entities"][0]["label"] == "CITY"


def test_long_texts_do_not_hold_up_short_ones():
    with gated(short_chars=10) as (client, gate, post):
        occupy(gate, post, "hold this long text")
        post("hold another long text")
        wait_for_queue(client, 1)
        assert post("Busan").result().status_code == 200


def test_the_work_of_a_client_that_left_is_dropped():
    with gated() as (client, gate, post):
        occupy(gate, post, "hold 1", "hold 2")
        with start_post(client, "Content-Length: 16", b'{"text": "gone"}'):
            wait_for_queue(client, 1)
        wait_for_queue(client, 0)
        gate.opened.set()
        assert post("Busan").result().status_code == 200
        assert "gone" not in gate.seen


def test_a_failure_spares_its_batch_and_keeps_the_text_out_of_the_log(caplog, capfd):
    with gated() as (client, gate, post):
        occupy(gate, post, "hold 1", "hold 2")
        replies = [post("Busan 1"), post("fail secret"), post("Busan 2")]
        wait_for_queue(client, 3)
        gate.opened.set()
        assert [reply.result().status_code for reply in replies] == [200, 500, 200]
        assert "secret" not in replies[1].result().text
        client.get("/?secret")
    assert "failed with ValueError" in caplog.text
    assert "secret" not in caplog.text + "".join(capfd.readouterr())


def test_a_large_body_gets_413_before_its_end():
    size = Limits(text_chars=10).json_bytes + 1
    chunk = b"%x\r\n%s\r\n" % (size, b" " * size)
    with gated(text_chars=10, file_bytes=20) as (client, *_):
        for request in [(f"Content-Length: {size}",), ("Transfer-Encoding: chunked", chunk)]:
            with start_post(client, *request) as connection:
                assert connection.recv(12) == b"HTTP/1.1 413"
        assert f"{size - 1:,} bytes" in client.post("/ents", content=b" " * 20 * size).text
        for length, cause in [(21, "20 bytes"), (11, "10 characters")]:
            reply = client.post("/text", content=b"a" * length, headers={"X-File-Name": "a.txt"})
            assert (reply.status_code, cause in reply.text) == (413, True)


def test_uploads_share_a_budget_and_give_it_back():
    with gated(held_bytes=100) as (client, _, post):
        with start_post(client, "Content-Length: 99", b" " * 90):
            wait_until(lambda: post("Busan").result().status_code == 503)
        wait_until(lambda: post("Busan").result().status_code == 200)
        assert {post("Busan").result().status_code for _ in range(10)} == {200}


def test_stalled_connections_are_closed_but_not_slow_work():
    with gated(upload_seconds=0.6) as (client, gate, post):
        slow = post("hold")
        with start_post(client, "Content-Length: 99", b"{") as stalled:
            assert stalled.recv(12) == b"HTTP/1.1 408"
        with connect(client) as silent:
            assert silent.recv(1) == b""
        gate.opened.set()
        assert slow.result().status_code == 200


@pytest.mark.parametrize("path", ["/answer", "/questions"])
def test_a_pipeline_with_no_answerer(path):
    with gated() as (client, gate, _):
        reply = client.post(path, json={"text": "Busan", "question": "Where?"})
        assert (reply.status_code, "korqa_qa" in reply.text, gate.seen) == (404, True, [])

"""The routes, with the shipped pipeline."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from hypothesis import given, settings

from spacy_korqa.extras import MissingExtraError
from spacy_korqa.ner.component import Recognizer
from spacy_korqa.plain.results import plain_answer, plain_entities, plain_questions
from spacy_korqa.text.tokenizer import KiwiTokenizer
from tests.documents import making
from tests.server.live import serving
from tests.support import SENTENCE, messy_texts

JSON = {"Content-Type": "application/json"}
WHO = "누가 서점을 열었나요?"


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or original(*args))
    return calls


def ask(client, text, question):
    return client.post("/answer", json={"text": text, "question": question}).json()["answer"]


@settings(max_examples=25)
@given(messy_texts)
def test_entities_are_the_pipelines(client, nlp, text):
    reply = client.post("/ents", json={"text": text})
    assert reply.json() == {"entities": plain_entities(nlp(text))}


@pytest.mark.parametrize(
    ("question", "expected"),
    [(WHO, "윤서아"), ("서점은 부산에 있다.", "예"), ("화성의 위성은 몇 개인가?", None)],
)
def test_answers_are_the_pipelines(client, nlp, question, expected):
    answer = ask(client, SENTENCE, question)
    assert answer == plain_answer(nlp(SENTENCE)._.answer(question))
    assert (answer and answer["text"]) == expected


def test_questions_get_entities_that_an_earlier_answer_did_without(client, nlp, monkeypatch):
    text = f"{SENTENCE}  "
    expected = plain_questions(nlp(text)._.questions(3))
    recognized = count_calls(monkeypatch, Recognizer, "_windowed")
    assert ask(client, text, WHO)["text"] == "윤서아"
    assert not recognized
    assert client.post("/questions", json={"text": text, "n": 3}).json() == {"questions": expected}
    assert len(expected) == 3


def test_a_text_is_analysed_once(client, monkeypatch):
    text = f"{SENTENCE}\n"
    tokenized = count_calls(monkeypatch, KiwiTokenizer, "__call__")
    client.post("/ents", json={"text": text})
    assert ask(client, text, WHO)["text"] == "윤서아"
    assert ask(client, text, "서점은 어디에서 열렸나요?")["text"] == "부산"
    assert len(tokenized) == 1


def test_an_empty_text_has_no_results(client):
    assert ask(client, "", WHO) is None
    assert client.post("/questions", json={"text": ""}).json() == {"questions": []}


def test_clients_get_their_own_replies_from_both_queues_as_vocabularies_are_renewed(nlp):
    texts = [f"{' ' * i}윤서아는 {1990 + i}년에 서점을 열었다." for i in range(32)]

    def visit(text):
        entities = client.post("/ents", json={"text": text}).json()["entities"]
        answer = ask(client, text, "서점을 언제 열었나요?")
        return entities, answer["text"], answer["start_char"]

    with serving(nlp, short_chars=45, vocab_chars=100) as client, ThreadPoolExecutor(32) as pool:
        strings = len(nlp.vocab.strings)
        replies = list(pool.map(visit, texts))
    assert len(nlp.vocab.strings) == strings
    assert replies == [
        (plain_entities(doc), f"{1990 + i}년", i + 5) for i, doc in enumerate(nlp.pipe(texts))
    ]


def test_a_pipeline_with_no_recognizer(nlp):
    with nlp.select_pipes(disable="korqa_ner"), serving(nlp) as client:
        reply = client.post("/ents", json={"text": SENTENCE})
        assert (reply.status_code, "korqa_ner" in reply.json()["detail"]) == (404, True)
        assert ask(client, SENTENCE, WHO)["text"] == "윤서아"
        assert client.get("/health").json()["entities"] is False


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/ents", b"", 422, "body: Field required"),
        ("/ents", b'{"text": "secret', 422, "not JSON"),
        ("/ents", b'["secret"]', 422, "body: Input should be"),
        ("/ents", b'{"txt": "secret"}', 422, "text: Field required"),
        ("/ents", b'{"text": ["secret"]}', 422, "text: Input should be a valid string"),
        ("/ents", b'{"text": NaN}', 422, "text: Input should be a valid string"),
        ("/ents", b'{"text": "secret \\ud83d"}', 422, "text: Holds a lone surrogate"),
        ("/ents", b'{"text": "secret \xed\xa0\xbd"}', 422, "text: Holds a lone surrogate"),
        ("/ents", '{"text": "secret 부산"}'.encode("cp949"), 400, "not valid UTF-8"),
        ("/ents", b"[" * 100_000, 400, "parsing the body"),
        ("/ents", b'{"text": "%s"}' % (b"secret" * 40_000), 413, "200,000 characters"),
        ("/answer", b'{"text": "secret"}', 422, "question: Field required"),
        ("/answer", b'{"text": "secret", "question": ""}', 422, "question: "),
        ("/answer", b'{"text": "secret", "question": " \\u200b"}', 422, "question is empty"),
        ("/answer", b'{"text": "", "question": "secret\\udc00"}', 422, "lone surrogate"),
        ("/answer", b'{"text": "", "question": "%s"}' % (b"secret" * 2000), 422, "10000"),
        ("/questions", b'{"text": "secret", "n": -1}', 422, "n: "),
        ("/questions", b'{"text": "secret", "n": 21}', 422, "20"),
        ("/questions", b'{"text": "secret", "n": true}', 422, "n: "),
        ("/text", b"secret", 422, "x-file-name: Field required"),
        ("/health", b"secret", 405, "Not Allowed"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_request_gets_its_cause_and_not_its_text(client, path, body, status, cause):
    reply = client.post(path, content=body, headers=JSON)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
    assert "secret" not in reply.text


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "text/plain"}])
def test_json_must_be_declared_which_a_form_on_another_site_cannot_do(client, headers):
    reply = client.post("/ents", content=b'{"text": ""}', headers=headers)
    assert (reply.status_code, "application/json" in reply.text) == (415, True)


def test_no_other_origin_is_allowed(client):
    asking = {"Origin": "http://other.test", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in client.options("/ents", headers=asking).headers


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:1", 200), ("[::1]:1", 200), ("other.test", 400)]
)
def test_only_loopbacks_names_are_answered(client, host, status):
    assert client.get("/health", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
def test_a_files_text(client, encoding):
    reply = client.post("/text", content=SENTENCE.encode(encoding), headers={"X-File-Name": "a"})
    assert reply.json() == {"text": SENTENCE, "warnings": []}


@pytest.mark.parametrize("make", [making.pdf, making.word])
def test_a_reports_text(client, make):
    reply = client.post("/text", content=make(SENTENCE), headers={"X-File-Name": "report"})
    assert reply.json()["text"].strip() == SENTENCE


@pytest.mark.parametrize("name", [quote("보고서.pdf"), "보고서.pdf".encode()])
def test_a_broken_file_is_named(client, name):
    reply = client.post("/text", content=b"\0\1\2", headers={"X-File-Name": name})
    assert (reply.status_code, reply.json()["detail"][:11]) == (422, "보고서.pdf is ")


def test_a_file_that_needs_a_missing_extra(client, monkeypatch):
    def refuse(*_):
        raise MissingExtraError("This needs the [files] extra.")

    monkeypatch.setattr("spacy_korqa.server.service.read_document", refuse)
    reply = client.post("/text", content=b"%PDF-", headers={"X-File-Name": "a.pdf"})
    assert (reply.status_code, "[files]" in reply.text) == (415, True)


def test_openapi_and_no_page_from_a_cdn(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {"/ents", "/answer", "/questions", "/text", "/health"}
    assert set(paths["/answer"]["post"]["responses"]) == {"200", "4XX", "503"}
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]


def test_a_form_is_not_read_as_the_file(client):
    reply = client.post("/text", files={"file": b"text"}, headers={"X-File-Name": "a.txt"})
    assert (reply.status_code, "not in a form" in reply.json()["detail"]) == (415, True)

import json

import pytest

from tests.support import SAMPLES, SENTENCE


@pytest.fixture(scope="session")
def paragraphs():
    articles = json.loads((SAMPLES / "questions.json").read_text("utf-8"))["data"]
    passages = [each["context"] for article in articles for each in article["paragraphs"]]
    return [*passages, SENTENCE] * 3


@pytest.fixture(scope="session")
def text(tmp_path_factory, paragraphs):
    path = tmp_path_factory.mktemp("text") / "text.txt"
    path.write_text("\n\n".join(paragraphs), "utf-8")
    return path


@pytest.fixture(scope="session")
def other_text(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "other.txt"
    path.write_text("윤서아는 부산에서 왔다. 서점을 열었다.", "utf-8")
    return path

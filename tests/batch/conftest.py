import pytest
import spacy


@pytest.fixture(scope="session")
def light(tmp_path_factory):
    """A saved pipeline that finds 부산, with no Kiwi and no network."""
    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "LC", "pattern": "부산"}])
    folder = tmp_path_factory.mktemp("light")
    nlp.to_disk(folder)
    return spacy.load(folder)


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

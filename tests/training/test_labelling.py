import pytest
import spacy
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.training import labelling
from tests.support import SENTENCE

PARAGRAPHS = [f"{SENTENCE} {i}번 버스는 서울로 간다." for i in range(6)]


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("\n".join(PARAGRAPHS + PARAGRAPHS[:1]), "utf-8")
    return path


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def test_each_text_gets_what_the_teacher_finds_in_its_sentences(tmp_path, nlp, text):
    count = labelling.label(nlp, text, tmp_path / "out", chars=10_000)
    docs = read_references(tmp_path / "out", Vocab())
    assert sorted(doc.text for doc in docs) == PARAGRAPHS
    assert count == sum(map(len, PARAGRAPHS))
    for doc in docs:
        assert entities(doc) == entities(nlp(SENTENCE)) + entities(nlp(doc.text[len(SENTENCE) :]))
        assert doc.has_annotation("ENT_IOB", require_complete=True)


def test_a_killed_run_writes_only_what_is_missing(tmp_path, nlp, text, monkeypatch):
    monkeypatch.setattr(labelling, "_FILE_CHARS", 80)
    labelling.label(nlp, text, tmp_path / "out", chars=10_000)
    first, *rest = sorted((tmp_path / "out").iterdir())
    written = [path.stat().st_ino for path in rest]
    first.unlink()
    labelling.label(nlp, text, tmp_path / "out", chars=10_000)
    assert rest and [path.stat().st_ino for path in rest] == written
    assert len(read_references(tmp_path / "out", Vocab())) == len(PARAGRAPHS)


def test_two_samples_are_not_mixed_in_one_folder(tmp_path, nlp, text):
    labelling.label(nlp, text, tmp_path / "out", chars=1)
    assert len(read_references(tmp_path / "out", Vocab())) == 1
    with pytest.raises(ValueError, match="not from this teacher, text and --chars"):
        labelling.label(nlp, text, tmp_path / "out", chars=10_000)


def test_the_passages_of_a_corpus_are_text_too(tmp_path, nlp, corpus):
    labelling.label(nlp, corpus / "qa.spacy", tmp_path / "out", chars=200)
    passages = "".join(doc.text for doc in read_references(corpus / "qa.spacy", Vocab()))
    assert all(doc.text in passages for doc in read_references(tmp_path / "out", Vocab()))


def test_a_teacher_without_a_recognizer_is_refused(tmp_path, text):
    with pytest.raises(ValueError, match="needs a recognizer"):
        labelling.label(spacy.blank("xx"), text, tmp_path / "out", chars=100)


def ruler(label):
    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": label, "pattern": "버스는"}])
    return nlp


def test_another_teacher_of_the_same_name_does_not_go_on(tmp_path, text):
    labelling.label(ruler("A"), text, tmp_path / "out", chars=10_000)
    with pytest.raises(ValueError, match="not from this teacher"):
        labelling.label(ruler("B"), text, tmp_path / "out", chars=10_000)


@pytest.mark.parametrize("footer", [f"전재 금지 {i}" for i in range(5)])
def test_a_repeated_line_takes_only_its_share_of_the_sample(tmp_path, footer):
    text = tmp_path / "news.txt"
    text.write_text("".join(f"{i}번 버스는 서울로 간다.\n{footer}\n" for i in range(300)), "utf-8")
    assert labelling.label(ruler("A"), text, tmp_path / "out", chars=1500) > 800


def test_json_under_another_name_is_not_taken_for_text(tmp_path):
    (tmp_path / "wiki_00").write_text('{"id": "1", "text": "버스는 간다."}\n', "utf-8")
    with pytest.raises(ValueError, match=r"wiki_00 holds JSON"):
        labelling.label(ruler("A"), tmp_path / "wiki_00", tmp_path / "out", chars=100)

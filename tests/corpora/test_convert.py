import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab
from typer.testing import CliRunner

from spacy_korqa.cli import app
from spacy_korqa.corpora.convert import convert
from spacy_korqa.corpora.formats import READERS
from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.corpora.labels import LabelRules
from tests.corpora.reading import read, write
from tests.support import SAMPLES, entities

MARKED = "<서아:PS_NAME>는 <부산:LCP_CITY>의 <시청:OGG_POLITICS>에\n"


def labelled(path):
    return [(doc.text, entities(doc)) for doc in read_references(path, Vocab())]


def korqa(*args):
    return CliRunner().invoke(app, ["convert", *map(str, args)], catch_exceptions=False)


def test_a_split_loses_nothing(tmp_path):
    train, dev = tmp_path / "train.spacy", tmp_path / "dev.spacy"
    counts = convert(SAMPLES / "entities.tsv", train, dev=dev, dev_share=0.3)
    found = labelled(tmp_path)
    assert sorted(found) == sorted(labelled(SAMPLES / "entities.tsv"))
    assert counts[train]["texts"] + counts[dev]["texts"] == len(found) == 30
    begun = (SAMPLES / "entities.tsv").read_text("utf-8").count("B-")
    assert sum(len(ents) for _, ents in found) == begun


def test_test_passages_are_left_out_and_counted(tmp_path):
    passage = labelled(SAMPLES / "questions.json")[0][0].replace(" ", "\n")
    test = write(tmp_path, "test.jsonl", json.dumps({"text": passage, "spans": []}))
    output = tmp_path / "train.spacy"
    counts = convert(SAMPLES / "questions.json", output, exclude=test)[output]
    assert (counts["texts"], counts["texts excluded"]) == (7, 1)


def test_dev_by_name_shares_no_sentence_with_training(tmp_path):
    for name, words in {"a.txt": "가나", "b.txt": "나다"}.items():
        write(tmp_path / "in", name, "".join(f"## 1\n## {w}\n## <{w}:PS>\n\n" for w in words))
    train, dev = tmp_path / "train.spacy", tmp_path / "dev.spacy"
    counts = convert(tmp_path / "in", train, dev=dev, dev_match="^b")
    assert [[text for text, _ in labelled(path)] for path in (train, dev)] == [["가"], ["나", "다"]]
    assert counts[train]["texts left out that dev has too"] == 1


def test_labels_are_renamed_and_then_selected(tmp_path):
    source, output = write(tmp_path, "a.txt", MARKED), tmp_path / "a.spacy"
    result = korqa(source, output, "--rename=PS*=PS, LC*=LC", "--rename=OG*=OG", "--only=PS,OG")
    assert labelled(output)[0][1] == [("서아", "PS"), ("시청", "OG")]
    assert "1 entities of other labels left out" in result.stdout


def test_faults_stop_the_conversion_unless_skipped(tmp_path):
    source = write(tmp_path, "a.txt", "<서아:PS>\n" + "<부산:LX>\n" * 25)
    with pytest.raises(ValueError, match=r"(?s)line 2: .*'LX' is not one of PS, LC.*21:.*5 more"):
        korqa(source, tmp_path / "a.spacy", "--labels", "PS,LC")
    assert list(tmp_path.iterdir()) == [source]
    result = korqa(source, tmp_path / "a.spacy", "--labels", "PS,LC", "--skip-bad")
    assert "25 bad examples left out" in result.stdout
    assert "a.txt, line 2" in result.stderr
    assert labelled(tmp_path / "a.spacy") == [("서아", [("서아", "PS")])]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("in/a.spacy in/../in/a.spacy", "would overwrite or add to the input"),
        ("in in/b.spacy", "would overwrite or add to the input"),
        ("in b.spacy --dev ./b.spacy", "a file name of its own"),
        ("in b.spacy --dev-share 0.2", "need --dev"),
        ("in b.spacy --dev c.spacy --dev-match (", "no regular expression"),
        ("in b.spacy --dev c.spacy --dev-match none", r"c\.spacy would be empty"),
        ("in b.spacy --rename PS", "expects OLD=NEW"),
        ("in b.spacy --only ps", "No entity has a label among ps.*PS_NAME"),
        ("in b.spacy --format xml", "'xml' is not one of klue"),
        ("in b.spacy --offsets bytes", "chars or utf16"),
    ],
)
def test_bad_options(tmp_path, monkeypatch, args, message):
    monkeypatch.chdir(tmp_path)
    convert(write(tmp_path, "a.txt", MARKED), tmp_path / "in" / "a.spacy")
    with pytest.raises(ValueError, match=message):
        korqa(*args.split())
    assert [path.name for path in tmp_path.rglob("*.spacy")] == ["a.spacy"]


def test_help_names_every_format():
    assert [name for name in READERS if name not in korqa("--help").stdout] == []


def test_a_failed_write_keeps_the_earlier_output(tmp_path, monkeypatch):
    def fill_the_disk(self):
        raise OSError("No space left")

    source, output = write(tmp_path, "a.txt", MARKED), write(tmp_path, "a.spacy", "earlier")
    monkeypatch.setattr(DocBin, "to_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        convert(source, output)
    assert output.read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_stored_doc_keeps_its_other_annotation(tmp_path):
    doc = Doc(Vocab(), words=["서아", "부산", "간다"], tags=["NNP", "NNP", "VV"])
    doc.set_ents([Span(doc, 0, 1, "PER")], missing=[doc[1:2]])
    rules = LabelRules.parse(rename=["PER=PS"])
    [read_back] = read(tmp_path, "a.spacy", DocBin(docs=[doc]).to_bytes(), rules=rules)
    assert [(t.tag_, t.ent_iob_, t.ent_type_) for t in read_back] == [
        ("NNP", "B", "PS"),
        ("NNP", "", ""),
        ("VV", "O", ""),
    ]


def test_the_registered_reader_takes_a_folder_of_any_formats(tmp_path, caplog):
    convert(write(tmp_path, "a.txt", MARKED), tmp_path / "in" / "a.spacy")
    write(tmp_path, "in/b.jsonl", '{"text": "부산 역", "label": [[0, 2, "LC"]]}\n{"text": 1}')
    write(tmp_path, "in/c.txt", MARKED)
    block = {"@readers": "korqa.LabelledCorpus.v1", "path": str(tmp_path / "in"), "limit": 2}
    corpus = spacy.registry.resolve({"corpus": block | {"skip_bad": True}})["corpus"]
    nlp = spacy.blank("xx")
    for _ in range(2):
        examples = list(corpus(nlp))
        assert [len(example.reference.ents) for example in examples] == [3, 1]
        assert [(eg.predicted.text, eg.predicted.ents) for eg in examples][1] == ("부산 역", ())
    assert caplog.text.count("1 bad examples left out") == 1

import sys

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_korqa.cli import main
from spacy_korqa.evaluation.evaluate import evaluate
from tests.reports.marked import marked_doc
from tests.support import KIWI


@pytest.fixture
def korqa(monkeypatch, capsys):
    """Run the command in this process, and return what it printed."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["korqa", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        if stop.value.code:
            raise stop.value
        return capsys.readouterr()

    return run


@pytest.fixture
def evaluate_marked(tmp_path):
    """Evaluate a recognizer that predicts as it is told, on pairs of gold and predicted text."""

    def run(pairs, **options):
        nlp = spacy.blank("ko", config=KIWI)
        told = {doc.text: doc for doc in (marked_doc(nlp.vocab, text) for _, text in pairs)}
        nlp.make_doc = told.get
        recognizer = nlp.add_pipe("korqa_ner")
        recognizer.cfg["labels"] = ["DT", "LC", "OG", "PS"]
        recognizer.pipe = lambda docs, **_: docs
        docs = [marked_doc(nlp.vocab, gold) for gold, _ in pairs]
        DocBin(docs=docs).to_disk(tmp_path / "marked.spacy")
        return evaluate(nlp, tmp_path / "marked.spacy", **options)

    return run

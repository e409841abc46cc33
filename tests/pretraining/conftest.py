import gc
import shutil

import pytest

from spacy_korqa.training.pretraining.pieces import Vocabulary
from tests.pretraining.made_up import TRANSLATION, documents, wordpiece, write_encoder


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pretraining")
    text = "\n\n".join(documents(600))
    (folder / "ko.txt").write_text(text, "utf-8")
    (folder / "en.txt").write_text(text.translate(TRANSLATION), "utf-8")
    wordpiece().save_pretrained(folder / "vocab")
    write_encoder(folder / "bert")
    write_encoder(folder / "electra", "electra", embedding_size=16)
    return folder


@pytest.fixture
def here(inputs, tmp_path, monkeypatch):
    """A working folder with ko.txt, en.txt, vocab, bert and electra."""
    shutil.copytree(inputs, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(gc, "collect", lambda *_: 0)  # accelerate's calls are most of a short run
    return tmp_path


@pytest.fixture(scope="session")
def vocabulary():
    return Vocabulary(wordpiece(), len(wordpiece()))

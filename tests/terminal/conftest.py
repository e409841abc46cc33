from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_korqa.cli import app, reading
from tests.support import SENTENCE


@pytest.fixture
def korqa(nlp, tmp_path, monkeypatch):
    """Runs a command in this process, in a folder that holds news.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reading, "start_pipeline", lambda _: nlp)
    Path("news.txt").write_text(SENTENCE, "utf-8")
    return lambda *args, input=None: CliRunner().invoke(app, args, input, catch_exceptions=False)

import shutil
import subprocess
import sys
import time

import pytest
import spacy
import srsly

from spacy_korqa.training import folders, loop
from spacy_korqa.training.folders import recover, replacing
from spacy_korqa.training.run_folder import RunFolder
from tests.support import ROOT, python


def weights(run, component):
    files = sorted((run / "model-last" / component).glob("*.safetensors"))
    assert len(files) == 2
    return [file.read_bytes() for file in files]


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, tiny_overrides):
    settings = tiny_overrides("ner", 40) | {"training.eval_frequency": 15}
    overrides = [f"--{name}={value}" for name, value in settings.items()]
    command = ["-m", "spacy_korqa", "train", str(ROOT / "configs" / "ner.cfg"), *overrides]
    python(*command, "--output", tmp_path / "whole")

    killed = tmp_path / "killed"
    with subprocess.Popen([sys.executable, *command, "-o", killed, "--save-every", "0"]) as process:
        while process.poll() is None and not (killed / "curve.jsonl").exists():
            time.sleep(0.02)
        process.kill()
    assert "Resuming after step" in python(*command, "--output", killed).stdout
    assert weights(killed, "korqa_ner") == weights(tmp_path / "whole", "korqa_ner")
    assert [row["step"] for row in srsly.read_jsonl(killed / "curve.jsonl")] == [15, 30, 40]


def test_the_reader_resumes_to_the_same_weights(tmp_path, tiny_config, monkeypatch):
    loop.train(tiny_config("qa", 8), tmp_path / "whole")
    save = loop.save_checkpoint

    def save_then_stop(folder, nlp, optimizer, progress):
        save(folder, nlp, optimizer, progress)
        if progress.step == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "save_checkpoint", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        loop.train(tiny_config("qa", 8), tmp_path / "stopped", save_every=0)
    loop.train(tiny_config("qa", 8), tmp_path / "stopped")
    assert weights(tmp_path / "stopped", "korqa_qa") == weights(tmp_path / "whole", "korqa_qa")


def test_a_finished_run_is_skipped_and_a_changed_one_keeps_it(tmp_path, tiny_config, capsys):
    loop.train(tiny_config("ner", 3), tmp_path)
    first = weights(tmp_path, "korqa_ner")
    loop.train(tiny_config("ner", 3), tmp_path)
    assert "already finished" in capsys.readouterr().out

    loop.train(tiny_config("ner", 4), tmp_path)
    assert (
        weights(tmp_path / "earlier" / "1", "korqa_ner") == first != weights(tmp_path, "korqa_ner")
    )
    assert spacy.load(tmp_path / "model-best").create_optimizer().L2 == 0.01

    loop.train(tiny_config("ner", 3), tmp_path)
    assert "already finished" in capsys.readouterr().out
    assert (
        weights(tmp_path, "korqa_ner") == first != weights(tmp_path / "earlier" / "2", "korqa_ner")
    )


@pytest.mark.parametrize(
    ("setting", "name"),
    [("paths.train", "none.spacy"), ("paths.dev", "none.spacy"), ("paths.dev", "qa.spacy")],
)
def test_a_wrong_corpus_stops_the_run_before_it_moves_anything(
    tmp_path, tiny_config, corpus, setting, name
):
    (tmp_path / "model-best").mkdir()
    with pytest.raises(
        (FileNotFoundError, ValueError), match=r"none\.spacy|dev corpus has no labels"
    ):
        loop.train(tiny_config("ner", 3, **{setting: str(corpus / name)}), tmp_path)
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["model-best"]


def test_changed_data_is_another_run(tmp_path, tiny_config, corpus):
    data = shutil.copytree(corpus, tmp_path / "data")
    config = tiny_config("ner", 1, **{"corpora.train.path": str(data)})
    loop.train(config, tmp_path / "run")
    assert RunFolder(tmp_path / "run", config).find_checkpoint()
    shutil.copy(data / "ner.spacy", data / "more.spacy")
    assert not RunFolder(tmp_path / "run", config).find_checkpoint()


def test_new_weights_under_a_package_name_are_another_run(tmp_path, monkeypatch):
    config = spacy.util.load_config(ROOT / "configs" / "ner-continue.cfg")
    monkeypatch.setattr(folders, "get_package_path", lambda name: tmp_path / name)
    weights = tmp_path / "ko_korqa" / "ko_korqa-1"
    weights.mkdir(parents=True)
    (weights / "config.cfg").write_text("old")
    (tmp_path / "run").mkdir()
    RunFolder(tmp_path / "run", config).claim()
    (tmp_path / "run" / "checkpoint").mkdir()
    assert RunFolder(tmp_path / "run", config).find_checkpoint()
    (weights / "config.cfg").write_text("new")
    assert not RunFolder(tmp_path / "run", config).find_checkpoint()


def test_two_runs_cannot_share_a_folder(tmp_path, tiny_config):
    config = tiny_config("ner", 1)
    with RunFolder(tmp_path, config).locked(), pytest.raises(ValueError, match="Another run"):
        loop.train(config, tmp_path)


def test_an_interrupted_replacement_leaves_the_old_folder(tmp_path):
    folder = tmp_path / "model"
    with replacing(folder) as new:
        (new / "weights").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(folder) as new:
        (new / "weights").write_text("new")
        raise KeyboardInterrupt
    folder.rename(tmp_path / ".model.old")  # as a kill between the two renames leaves it
    recover(folder)
    assert [path.read_text() for path in tmp_path.glob("*/weights")] == ["old"]
    assert folder.is_dir()

import pytest
import spacy

from spacy_korqa.training.loop import train
from spacy_korqa.training.run_folder import RunFolder
from spacy_korqa.training.settings import check_overrides
from tests.support import ROOT, SAMPLES


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"training.max_steps": 0, "training.max_epochs": 3}, "learning rate would be 0"),
        ({"training.eval_frequency": 0}, "at least 1, got 0"),
        ({"components.korqa_ner.model.encoder.frozen": True}, "give paths.encoder_from"),
        ({"components.korqa_ner.model.@architectures": "korqa.SpanReader.v1"}, "a model that tags"),
        ({"components.korqa_ner.source": "ko_korqa"}, "settings of its source"),
        ({"paths.encoder_from": "run/model-best"}, "replace its own input"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(
    tmp_path, monkeypatch, tiny_config, settings, message
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=message):
        train(tiny_config("ner", 2, **settings), tmp_path / "run")


def test_a_path_that_the_config_does_not_use_is_refused():
    with pytest.raises(ValueError, match=r"no paths\.start, only paths\.train"):
        check_overrides(spacy.util.load_config(ROOT / "configs/ner.cfg"), ["paths.start"])


def test_a_wrong_cache_moves_no_result(tmp_path, tiny_config):
    train(tiny_config("ner", 1, **{"training.dropout": 0}), tmp_path)
    with pytest.raises(ValueError, match="needs an encoder with frozen"):
        train(tiny_config("ner", 2), tmp_path, cache=tmp_path / "vectors.sqlite")
    assert (tmp_path / "model-best").exists()


def test_any_file_that_joins_a_corpus_makes_another_run(tmp_path, tiny_config, corpus):
    (tmp_path / "a.spacy").write_bytes((corpus / "ner.spacy").read_bytes())
    config, output = tiny_config("ner", 1, **{"paths.train": str(tmp_path)}), tmp_path / "run"
    output.mkdir()
    RunFolder(output, config).claim()
    (output / "checkpoint").mkdir()
    assert RunFolder(output, config).find_checkpoint()
    (tmp_path / "b.jsonl").write_bytes((SAMPLES / "products.jsonl").read_bytes())
    assert not RunFolder(output, config).find_checkpoint()

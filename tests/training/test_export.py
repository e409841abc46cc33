import numpy as np
import onnx
import pytest
import spacy

from spacy_korqa.models.shim import shims_of
from spacy_korqa.ner.windowed import WindowedText
from spacy_korqa.text.analysis import Analysis
from spacy_korqa.training.export import export
from spacy_korqa.training.loop import train
from tests.support import ROOT, SENTENCE


@pytest.fixture(scope="module")
def run(tmp_path_factory, tiny_config):
    folder = tmp_path_factory.mktemp("run")
    train(tiny_config("ner", 20), folder)
    export([folder / "model-best"], folder / "int8", overrides={"components.korqa_ner.window": 64})
    return folder


@pytest.mark.parametrize("text", ["가", SENTENCE, SENTENCE * 3])
def test_int8_scores_stay_close_to_torch(run, text):
    trained, exported = (
        spacy.load(run / name).get_pipe("korqa_ner") for name in ("model-best", "int8")
    )
    windows = WindowedText(Analysis.from_text(text), trained.piecer, size=96, overlap=24).windows
    np.testing.assert_allclose(
        exported.model.predict(windows)[0], trained.model.predict(windows)[0], atol=0.1
    )
    assert (
        shims_of(exported.model)[-1].transitions.tolist()
        == shims_of(trained.model)[-1].transitions.tolist()
    )
    assert exported.window == 64


def test_matrices_keep_their_torch_names(run):
    stored = {
        tensor.name for tensor in onnx.load(run / "int8/korqa_ner/model.onnx").graph.initializer
    }
    for shim in shims_of(spacy.load(run / "model-best").get_pipe("korqa_ner").model):
        for name, weight in shim.module.named_parameters():
            if weight.ndim == 2 and name != "crf.transitions":
                assert {f"{shim.name}.{name}", f"{shim.name}.{name}_quantized"} & stored


def test_an_export_holds_no_training_words_or_source_paths(run):
    assert "한빛전자" in spacy.load(run / "model-best").vocab.strings
    assert "한빛전자" not in spacy.load(run / "int8").vocab.strings
    assert str(ROOT).encode() not in (run / "int8/korqa_ner/model.onnx").read_bytes()


def test_an_export_never_replaces_anything_else(run):
    with pytest.raises(ValueError, match="this command did not write"):
        export([run / "model-best"], run / "model-last")


def test_a_second_export_keeps_the_users_files_and_the_meta(run, tmp_path):
    source = spacy.load(run / "int8")
    source.meta.update(name="mine", license="MIT")
    source.add_pipe("sentencizer")
    source.disable_pipe("sentencizer")
    source.to_disk(tmp_path / "source")
    export([run / "int8"], tmp_path / "out")
    (tmp_path / "out" / "LICENSE").write_text("mine")
    export([tmp_path / "source"], tmp_path / "out")
    again = spacy.load(tmp_path / "out")
    assert (again.meta["name"], again.meta["license"], again.disabled) == (
        "mine",
        "MIT",
        ["sentencizer"],
    )
    assert (tmp_path / "out" / "LICENSE").read_text() == "mine"


def test_a_setting_for_no_component_is_refused(run):
    with pytest.raises(ValueError, match=r"components\.korqa_qa\.threshold"):
        export(
            [run / "model-best"], run / "other", overrides={"components.korqa_qa.threshold": 0.5}
        )

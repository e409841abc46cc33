import numpy as np
import pytest
import spacy
import torch
from torch import nn

from scripts.tiny_encoder import write_tiny_encoder
from spacy_korqa.models.shim import shims_of
from spacy_korqa.ner.windowed import WindowedText
from spacy_korqa.text.analysis import Analysis
from spacy_korqa.training.loop import train
from spacy_korqa.training.prune import _FeedForward, prune
from tests.support import SENTENCE


def test_units_that_repeat_others_or_never_fire_go_at_no_cost():
    torch.manual_seed(0)
    up, down = nn.Linear(8, 12), nn.Linear(12, 8)
    up.weight.data[4:8], up.bias.data[4:8] = up.weight.data[:4], up.bias.data[:4]
    up.bias.data[8:10] = -100
    layers, inputs = nn.Sequential(up, nn.ReLU(), down).requires_grad_(False), torch.randn(500, 8)
    block = _FeedForward(up, down)
    before = layers(inputs)
    block.shrink(6)
    assert up.weight.shape == (6, 8)
    torch.testing.assert_close(layers(inputs), before, atol=0.01, rtol=0)


def test_a_pruned_pipeline_loads_and_scores_much_the_same(tmp_path, tiny_config, corpus):
    train(tiny_config("ner", 20), tmp_path)
    source, output = tmp_path / "model-best", tmp_path / "pruned"
    prune(source, corpus / "ner.spacy", output, keep=0.5, sample=30)
    whole, pruned = (spacy.load(path).get_pipe("korqa_ner") for path in (source, output))
    assert shims_of(pruned.model)[0].spec["transformer"]["intermediate_size"] == 32
    windows = WindowedText(Analysis.from_text(SENTENCE), whole.piecer, size=96, overlap=24).windows
    np.testing.assert_allclose(
        pruned.model.predict(windows), whole.model.predict(windows), atol=0.02
    )

    with pytest.raises(ValueError, match="already down to 32 units"):
        prune(output, corpus / "ner.spacy", tmp_path / "again", keep=0.5, sample=30)
    with pytest.raises(ValueError, match="this command did not write"):
        prune(source, corpus / "ner.spacy", source, keep=0.5, sample=30)


def test_a_smaller_vocabulary_reads_its_corpus_as_before(tmp_path, tiny_config, corpus):
    write_tiny_encoder(tmp_path / "encoder", f"{SENTENCE} ภาษาไทย")
    name = {"components.korqa_ner.model.encoder.name": str(tmp_path / "encoder")}
    train(tiny_config("ner", 2, **name), tmp_path)
    source, output = tmp_path / "model-best", tmp_path / "pruned"
    prune(source, corpus / "ner.spacy", output, keep=1, sample=1, pieces=1)
    pipes = [spacy.load(path).get_pipe("korqa_ner") for path in (source, output)]
    whole, pruned = (pipe.piecer.tokenizer.get_vocab_size() for pipe in pipes)
    assert pruned < whole
    analysis = Analysis.from_text(SENTENCE)
    before, after = (
        pipe.model.predict(WindowedText(analysis, pipe.piecer, size=96, overlap=24).windows)
        for pipe in pipes
    )
    np.testing.assert_array_equal(after, before)

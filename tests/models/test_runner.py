import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Corpus
from spacy.training.initialize import init_nlp
from thinc.api import Adam

from spacy_korqa.models.arrays import like_length_groups
from spacy_korqa.models.shim import shims_of
from spacy_korqa.models.torch import runner
from spacy_korqa.models.torch.dropout import ByteDropout
from spacy_korqa.ner.windowed import WindowedText
from spacy_korqa.text.analysis import Analysis
from tests.support import SENTENCE


@given(st.lists(st.integers(1, 300), max_size=40))
def test_groups_hold_each_index_once_and_stay_bounded(lengths):
    groups = like_length_groups(lengths, max_rows=512)
    assert sorted(i for group in groups for i in group) == list(range(len(lengths)))
    assert all(len(group) * max(lengths[i] for i in group) <= 512 for group in groups)


def test_dropout_drops_its_rate_and_keeps_the_mean():
    torch.manual_seed(0)
    dropout = ByteDropout()
    dropout.rate = 0.25
    output = dropout(torch.ones(100_001))
    assert (output == 0).float().mean().item() == pytest.approx(0.25, abs=0.01)
    assert output.mean().item() == pytest.approx(1, abs=0.01)
    assert dropout.eval()(torch.ones(9)).tolist() == [1] * 9


def test_padding_changes_no_score(tiny_config, monkeypatch):
    monkeypatch.setattr(runner, "has_native_bf16", lambda device: False)
    pipe = init_nlp(tiny_config("ner", 1)).get_pipe("korqa_ner")
    texts = [Analysis.from_text(text) for text in (SENTENCE, "서울에서")]
    windows = [WindowedText(t, pipe.piecer, size=96, overlap=24).windows[0] for t in texts]
    padded, _ = pipe.model.begin_update(windows)
    for together, alone in zip(padded, pipe.model.predict(windows), strict=True):
        np.testing.assert_allclose(together, alone, atol=1e-4)


def test_training_in_bf16_leaves_the_fused_attention_for_the_export(
    tiny_config, corpus, monkeypatch
):
    monkeypatch.setattr(runner, "has_native_bf16", lambda device: True)
    nlp = init_nlp(tiny_config("qa", 1))
    nlp.update(list(Corpus(corpus / "qa.spacy", limit=1)(nlp)))
    transformer = shims_of(nlp.get_pipe("korqa_qa").model)[0].module.transformer
    assert transformer.config._attn_implementation == "sdpa"


def test_sparse_gradients_of_large_tables_give_the_same_weights(tiny_config, corpus, monkeypatch):
    monkeypatch.setattr(runner, "has_native_bf16", lambda device: False)
    config = tiny_config("ner", 9, **{"components.korqa_ner.model.encoder.train_vectors": True})
    tables = []
    for large in (0, 2**40):
        monkeypatch.setattr(runner, "_LARGE_TABLE", large)
        nlp = init_nlp(config)
        table = shims_of(nlp.get_pipe("korqa_ner").model)[0].module.words.table
        before = table.weight.detach().clone()
        nlp.update(list(Corpus(corpus / "ner.spacy", limit=8)(nlp)), sgd=Adam(0.01))
        assert table.sparse == (not large)
        tables.append(table.weight.detach() - before)
    assert tables[0].abs().max() > 0.005
    torch.testing.assert_close(*tables, atol=1e-4, rtol=0)


@pytest.mark.parametrize("use_bf16", [False, True])
@pytest.mark.parametrize("task", ["ner", "qa"])
def test_updates_lower_the_loss(tiny_config, corpus, monkeypatch, task, use_bf16):
    monkeypatch.setattr(runner, "has_native_bf16", lambda device: use_bf16)
    nlp = init_nlp(tiny_config(task, 100))
    examples = list(Corpus(corpus / f"{task}.spacy", limit=2)(nlp))
    adam = Adam(0.003)
    losses = [nlp.update(examples, sgd=adam)[f"korqa_{task}"] for _ in range(15)]
    assert losses[-1] < 0.8 * losses[0]

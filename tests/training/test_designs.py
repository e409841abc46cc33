"""Each design learns, and gives the same scores from torch, from ONNX, and recovered from that."""

import numpy as np
import pytest
import spacy
import srsly

from spacy_korqa.models.shim import shims_of
from spacy_korqa.training.export import export
from spacy_korqa.training.loop import train
from tests.support import SENTENCE, pair_of

SMALL = {
    "components.korqa_qa.model.context.width": 12,
    "components.korqa_qa.model.context.depth": 2,
}
DESIGNS = {
    "ner-softmax": {},
    "ner-bilstm-softmax": {"components.korqa_ner.model.context.width": 16},
    "ner-bilstm-crf": {"components.korqa_ner.model.context.width": 16},
    "ner-lan": {"components.korqa_ner.model.width": 32},
    "qa-features": {},
    "qa-bisru": SMALL,
    "qa-features-bisru": SMALL,
}


def scores_of(nlp, text):
    """What the last component's network makes of the text."""
    pipe, doc = nlp.pipeline[-1][1], nlp(text)
    if pipe.name == "korqa_ner":
        return np.concatenate(pipe.model.predict(pipe._windowed(doc).windows))
    pair = pair_of(pipe, "누가 서점을 열었나?", doc)
    return np.concatenate(pipe.model.predict([pair.window(*pieces) for pieces in pair.ranges]))


@pytest.mark.parametrize("design", DESIGNS)
def test_a_design_learns_and_exports(tmp_path, tiny_config, design):
    settings = {"training.eval_frequency": 15, "training.optimizer.learn_rate.initial_rate": 0.01}
    train(tiny_config(design, 30, **settings, **DESIGNS[design]), tmp_path)
    first, last = (
        sum(row["losses"].values()) for row in srsly.read_jsonl(tmp_path / "curve.jsonl")
    )
    assert last < 0.8 * first

    export([tmp_path / "model-last"], tmp_path / "int8")
    trained, exported = (spacy.load(tmp_path / name) for name in ("model-last", "int8"))
    for text in ("가", SENTENCE, SENTENCE * 5):
        expected = scores_of(trained, text)
        tolerance = 0.04 * np.abs(expected).max()
        np.testing.assert_allclose(scores_of(exported, text), expected, atol=tolerance)

    pipe = exported.pipeline[-1][1]
    pipe.use_torch()
    assert not pipe.is_exported
    np.testing.assert_allclose(scores_of(exported, text), expected, atol=tolerance)
    heads = (shims_of(nlp.pipeline[-1][1].model)[-1] for nlp in (trained, exported))
    np.testing.assert_equal(*(head.transitions for head in heads))

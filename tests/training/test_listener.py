import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.initialize import init_nlp
from thinc.api import Adam

from spacy_korqa.models.listener import DocWindows
from spacy_korqa.training.export import export
from spacy_korqa.training.loop import train
from tests.support import KIWI, ROOT, SENTENCE, entities

LISTENER = {"@architectures": "korqa.CharListener.v1"}
TAGGER = """
[components.tagger]
factory = "tagger"

[components.tagger.model]
@architectures = "spacy.Tagger.v2"

[components.tagger.model.tok2vec]
@architectures = "spacy-transformers.TransformerListener.v1"
pooling = {"@layers": "reduce_mean.v1"}

[initialize]

[initialize.components]

[initialize.components.tagger]
labels = ["A", "B"]
"""


@pytest.fixture(scope="module")
def config(tiny_encoder, corpus):
    def load(steps):
        overrides = {
            **dict.fromkeys(["paths.train", "paths.dev"], str(corpus / "ner.spacy")),
            "nlp.pipeline": ["transformer", "tagger", "korqa_ner"],
            "components.transformer.model.name": str(tiny_encoder),
            "components.korqa_ner.model.encoder.width": 32,
            "training.optimizer.learn_rate.initial_rate": 0.01,
            "training.optimizer.learn_rate.warmup_steps": 2,
            "training.max_steps": steps,
            "training.eval_frequency": 20,  # A checkpoint then holds Thinc's optimiser.
        }
        text = (ROOT / "configs/ner-listener.cfg").read_text() + TAGGER
        return spacy.util.load_config_from_str(text, overrides=overrides)

    return load


@pytest.fixture(scope="module")
def run(tmp_path_factory, config):
    folder = tmp_path_factory.mktemp("run")
    train(config(60), folder)
    export([folder / "model-last"], folder / "int8")
    return folder


def scores_of(nlp):
    pipe, doc = nlp.get_pipe("korqa_ner"), nlp(SENTENCE, disable=["korqa_ner"])
    return pipe.start_scoring([DocWindows(doc, pipe._windowed(doc).windows)])()


def test_it_learns_beside_another_listener_and_exports(run):
    trained, exported = (spacy.load(run / name) for name in ("model-last", "int8"))
    assert exported.get_pipe("transformer").listening_components == ["tagger", "korqa_ner"]
    assert exported.get_pipe("korqa_ner").is_exported
    np.testing.assert_allclose(scores_of(exported), scores_of(trained), atol=0.3)
    expected = [("윤서아", "PS"), ("2021년 5월", "DT"), ("부산", "LC")]
    for nlp in (trained, exported):
        assert list(map(entities, nlp.pipe([SENTENCE, "", " \n"]))) == [expected, [], []]
        assert entities(nlp("")) == []


@pytest.mark.parametrize(
    "labels", [{"entities": [(0, 3, "PS")]}, {"words": ["윤서아", "서점"], "tags": ["A", "A"]}]
)
def test_either_listeners_labels_alone_reach_the_transformer(config, labels):
    nlp = init_nlp(config(1))
    before = nlp.get_pipe("transformer").model.to_bytes()
    examples = [Example.from_dict(Doc(nlp.vocab, ["윤서아", "서점"]), labels)]
    nlp.get_pipe("tagger").model.get_ref("softmax").get_param("W")[0] += 1  # It starts at zero.
    for _ in range(2):  # spaCy applies a shared transformer's gradient one update later.
        nlp.update(examples, sgd=Adam(0.01, L2=0))
    assert nlp.get_pipe("transformer").model.to_bytes() != before


@pytest.mark.parametrize("how", ["disable", "exclude"])
def test_a_missing_upstream_is_an_error(run, how):
    nlp = spacy.load(run / "int8", **{how: ["transformer", "tagger"]})
    with pytest.raises(ValueError, match="needs a `transformer` component named 'transformer'"):
        nlp(SENTENCE)


def test_a_missing_upstream_stops_initialization():
    nlp = spacy.blank("ko", config=KIWI)
    nlp.add_pipe(
        "korqa_ner", config={"model": {"@architectures": "korqa.CRFHead.v1", "encoder": LISTENER}}
    )
    examples = [Example.from_dict(nlp.make_doc(SENTENCE), {"entities": [(0, 3, "PS")]})]
    with pytest.raises(ValueError, match="needs a `transformer` component"):
        nlp.initialize(lambda: examples)


def test_the_reader_refuses_a_listener():
    model = {"@architectures": "korqa.SpanReader.v1", "encoder": LISTENER}
    with pytest.raises(ValueError, match="cannot share a transformer"):
        spacy.blank("ko", config=KIWI).add_pipe("korqa_qa", config={"model": model})

import os

import pytest
import spacy
import srsly

from spacy_korqa.training.loop import train
from tests.support import ROOT, SENTENCE, python


def test_smoke_leaves_a_wheel_that_has_learned_the_samples(tmp_path):
    python("-m", "spacy", "project", "run", "smoke", ROOT, "--vars.work", tmp_path)
    scores = srsly.read_json(tmp_path / "metrics" / "smoke.json")
    assert scores["ents_f"] > 0.9
    assert scores["answer_f"] > 0.6

    [wheel] = (tmp_path / "packages").rglob("*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel)
    program = f"""
import spacy
nlp = spacy.load("ko_korqa_smoke")
doc = nlp({SENTENCE!r})
print(doc.ents, len(doc._.answers("누가 서점을 열었나?", k=2)), nlp.meta["requirements"][0])
"""
    output = python("-c", program, cwd=tmp_path, env={**os.environ, "PYTHONPATH": "site"}).stdout
    assert output.strip() == "(윤서아, 2021년 5월, 부산) 2 spacy-korqa>=0.1.0"


@pytest.mark.parametrize("task", ["ner", "qa"])
def test_configs_run_under_plain_spacy_train(tmp_path, tiny_overrides, task):
    overrides = [f"--{name}={value}" for name, value in tiny_overrides(task, 3).items()]
    config = ROOT / "configs" / f"{task}.cfg"
    python("-m", "spacy", "train", config, "--output", tmp_path, *overrides, cwd=tmp_path)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.pipe_names == [f"korqa_{task}"]
    assert nlp(SENTENCE).text == SENTENCE


@pytest.mark.parametrize(
    "path", sorted((ROOT / "configs").glob("*.cfg")), ids=lambda path: path.name
)
def test_configs_build_without_an_encoder_and_say_that_they_are_untrained(path):
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(path), auto_fill=True)
    if path.stem == "ner-continue":
        assert len(nlp(SENTENCE).ents) == 3
        return
    with pytest.raises(ValueError, match="has no weights"):
        nlp(SENTENCE, disable=["transformer"])._.answer("누가?")


def test_too_many_layers_are_refused(tmp_path, tiny_config):
    with pytest.raises(ValueError, match="has 2 layers, not 6"):
        train(tiny_config("ner", 3, **{"components.korqa_ner.model.encoder.layers": 6}), tmp_path)


def test_a_corpus_for_the_other_task_is_refused(tmp_path, tiny_config, corpus):
    with pytest.raises(ValueError, match="found no questions"):
        train(tiny_config("qa", 3, **{"paths.train": str(corpus / "ner.spacy")}), tmp_path)

"""Training that starts from a trained pipeline."""

import json

import pytest
import spacy
import srsly
from spacy.training import Example

from spacy_korqa.corpora.rehearsal import create_rehearsal_corpus
from spacy_korqa.models.shim import shims_of
from spacy_korqa.models.torch.runner import Runner
from spacy_korqa.training.loop import train
from tests.support import SENTENCE, SHIPPED, entities


def test_the_recovered_weights_give_the_shipped_results(nlp):
    recovered = spacy.load(SHIPPED)
    for _, pipe in recovered.pipeline:
        pipe.use_torch()
    assert entities(recovered(SENTENCE)) == entities(nlp(SENTENCE))
    ours, shipped = (each(SENTENCE)._.answer("누가 서점을 열었나?") for each in (recovered, nlp))
    assert (ours.text, ours.score) == ("윤서아", pytest.approx(shipped.score, abs=0.05))


def test_a_loaded_recognizer_learns_a_new_label_by_update():
    nlp = spacy.load(SHIPPED, exclude=["korqa_qa"])
    before = entities(nlp(SENTENCE))
    assert nlp.get_pipe("korqa_ner").add_label("SHOP") == 1
    assert entities(nlp(SENTENCE)) == before
    assert [nlp.get_pipe("korqa_ner").least_score(label) for label in ("PS", "SHOP")] == [0.5, 0]

    spans = [(0, 3, "PS"), (5, 13, "DT"), (14, 16, "LC"), (19, 21, "SHOP")]
    examples = [Example.from_dict(nlp.make_doc(SENTENCE), {"entities": spans})]
    optimizer = nlp.resume_training()
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    again = spacy.load(SHIPPED, exclude=["korqa_qa"]).from_bytes(nlp.to_bytes())
    assert entities(again(SENTENCE)) == [*before, ("서점", "SHOP")]


def test_the_teacher_marks_only_the_labels_that_the_file_never_uses(tmp_path, blank):
    rows = [
        {"text": SENTENCE, "label": [[14, 21, "SHOP"]]},
        {"text": "김민준은 어제 대구에 갔다.", "label": [[5, 7, "DT"]]},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    examples = create_rehearsal_corpus(tmp_path / "a.jsonl", str(SHIPPED), reminders=False)(blank)
    assert [entities(example.reference) for example in examples] == [
        [("윤서아", "PS"), ("부산에서 서점", "SHOP")],
        [("김민준", "PS"), ("어제", "DT"), ("대구", "LC")],
    ]


def test_reminders_are_half_of_a_small_corpus_and_have_every_label(tmp_path, blank):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": SENTENCE, "label": [[5, 10, "DT"]]}))
    corpus = create_rehearsal_corpus(tmp_path / "a.jsonl", str(SHIPPED))
    references = [example.reference for example in corpus(blank)]
    reminders = [doc for doc in references if doc.text != SENTENCE]
    assert (len(references), len(reminders)) == (2000, 1000)
    labels = {ent.label_ for doc in reminders for ent in doc.ents}
    assert labels == {"PS", "LC", "OG", "DT", "TI", "QT"}


def test_rows_on_a_frozen_encoder_share_its_vectors(tmp_path, tiny_config, monkeypatch):
    train(
        tiny_config("ner", 2, **{"components.korqa_ner.model.encoder.depth": 1}), tmp_path / "base"
    )
    base = tmp_path / "base" / "model-last"
    frozen = {"paths.encoder_from": str(base), "components.korqa_ner.model.encoder.frozen": True}
    config, cache = tiny_config("ner-softmax", 4, **frozen), tmp_path / "vectors.sqlite"
    train(config, tmp_path / "first", cache=cache)
    monkeypatch.delattr(Runner, "predict")  # which alone runs a frozen encoder
    train(config, tmp_path / "second", cache=cache)

    def weights(pipeline):
        return [
            s.runner.dump_weights()
            for s in shims_of(spacy.load(pipeline).get_pipe("korqa_ner").model)
        ]

    first, second = (weights(tmp_path / name / "model-last") for name in ("first", "second"))
    assert first == second
    assert first[0] == weights(base)[0]
    assert srsly.read_json(tmp_path / "first" / "run.json")["seed"] == 0
    assert srsly.read_json(tmp_path / "first" / "scores.json")["step"] == 4


def test_an_encoder_of_another_width_is_refused(tmp_path, tiny_config):
    with pytest.raises(ValueError, match="has width 192, and the config says 32"):
        train(tiny_config("ner", 1, **{"paths.encoder_from": str(SHIPPED)}), tmp_path)

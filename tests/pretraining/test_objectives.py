import json
import math
from collections import Counter
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from spacy_korqa.training.pretraining import encoders
from spacy_korqa.training.pretraining.data import Data
from spacy_korqa.training.pretraining.encoders import open_encoder, open_tokenizer
from spacy_korqa.training.pretraining.objectives import OBJECTIVES
from spacy_korqa.training.pretraining.pieces import Vocabulary
from spacy_korqa.training.pretraining.scores import score
from spacy_korqa.training.pretraining.settings import Objective, Settings
from tests.pretraining.made_up import korqa, wordpiece, write_encoder


def build(objective, start="bert", **options):
    translations = [Path("en.txt")] if objective == "tlm" else []
    settings = Settings(
        texts=[Path("ko.txt")],
        translations=translations,
        steps=1,
        objective=objective,
        start=start,
        **options,
    )
    tokenizer = open_tokenizer(settings)
    model = OBJECTIVES[objective](open_encoder(settings, tokenizer), settings).eval()
    return model, Data(settings, Vocabulary(tokenizer, len(tokenizer)))


def calls_of(module):
    calls = []
    module.register_forward_pre_hook(lambda _, a, named: calls.append(named), with_kwargs=True)
    return calls


@pytest.mark.parametrize("objective", list(Objective))
def test_a_new_encoder_beats_the_baseline_opens_and_goes_on(here, capsys, monkeypatch, objective):
    monkeypatch.setitem(encoders._LAYERS_AND_WIDTH, "tiny", (1, 64))
    options = f"--objective {objective} --length 16"
    options += " --translation en.txt" * (objective == "tlm")
    steps = {"mlm-nsp": 250, "electra": 200, "clm": 30}.get(objective, 100)
    korqa(f"pretrain ko.txt new --vocab vocab --size tiny --steps {steps} {options}")
    scores = json.loads(Path("new/held-out.json").read_text())["held_out"]
    others = {"clm": [], "mlm-nsp": ["hidden_pieces", "next_sentence"]}
    others["electra"] = ["hidden_pieces", "replaced"]
    assert set(scores) == {"pieces", *others.get(objective, ["hidden_pieces"])}
    assert all(each["loss"] < 0.98 * each["baseline"] for each in scores.values()), scores
    assert f"(baseline {scores['pieces']['baseline']:.4f})" in capsys.readouterr().out

    encoder, report = AutoModel.from_pretrained("new", output_loading_info=True)
    assert all("pooler" in key for key in report["missing_keys"])
    inputs = AutoTokenizer.from_pretrained("new")(["가나 바", "가나 타"], return_tensors="pt")
    first, second = encoder(**inputs).last_hidden_state
    assert not torch.allclose(first[1], second[1], atol=1e-4)  # It reads both ways.

    korqa(f"pretrain ko.txt more --from new --steps 1 {options}")
    opening = json.loads(Path("more/curve.jsonl").read_text().splitlines()[0])["held_out"]
    assert opening == scores


@pytest.mark.parametrize("family", ["bert", "electra", "xlm-roberta", "albert", "distilbert"])
def test_the_loss_at_the_targets_alone_is_transformers_own(here, family):
    model, data = build("mlm", str(write_encoder(here / "start", family)))
    batch = data.held_out[0][0]
    labels = batch.originals.where(batch.is_target, -100)
    expected = model.encoder(batch.inputs, batch.is_present, labels=labels).loss
    torch.testing.assert_close(model(**batch._asdict())["loss"], expected)


@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "distilbert"])
def test_clm_predicts_each_piece_from_those_before_it(here, family):
    model, data = build("clm", str(write_encoder(here / "start", family)))
    batch = data.held_out[0][0]
    logits = []
    model.encoder.register_forward_hook(lambda _, a, out: logits.append(out.logits[0]))
    changed = batch.inputs.clone()
    changed[0, 10] = changed[0, 10] + 1
    targets = model.losses(batch)["pieces"].targets
    model.losses(batch._replace(inputs=changed))
    assert targets[:12].tolist() == batch.originals[0, 1:13].tolist()
    assert (logits[0] != logits[1]).any(1)[:12].tolist() == [False] * 10 + [True] * 2


@pytest.mark.parametrize(("family", "first"), [("bert", 0), ("xlm-roberta", 1)])
def test_tlm_restarts_positions_and_marks_the_language(here, family, first):
    model, data = build("tlm", str(write_encoder(here / "start", family)))
    batch, calls = data.held_out[0][0], calls_of(model.encoder)
    model.losses(batch)
    added = calls[0]["inputs_embeds"] - model.encoder.get_input_embeddings()(batch.inputs)
    for row, ids in enumerate(batch.originals):
        side = ids.tolist().index(wordpiece().sep_token_id) + 1
        assert (
            calls[0]["position_ids"][row, : 2 * side].tolist() == [*range(first, first + side)] * 2
        )
        assert not added[row, :side].any()
        torch.testing.assert_close(added[row, side : 2 * side], model.languages.expand(side, -1))
    assert model.languages.any()
    assert set(batch.is_second[batch.is_target].tolist()) == {False, True}


def test_tlm_reads_across_the_two_sides_of_an_unpadded_row(here):
    model, data = build("tlm", batch_size=1)
    batch = data.held_out[0][0]
    batch = batch._replace(is_target=batch.is_text & ~batch.is_second)
    blanked = batch._replace(inputs=batch.inputs.where(~batch.is_second, 1))
    assert model(**batch._asdict()) != model(**blanked._asdict())


def test_electra_tells_the_generators_replacements(here):
    model, data = build("electra", "electra")
    words = model.encoder.get_input_embeddings().weight
    assert model.generator.get_input_embeddings().weight is words
    assert model.generator.get_output_embeddings().weight is words
    likely = wordpiece().convert_tokens_to_ids([".", "바"])
    model.generator.get_output_embeddings().bias.data[likely] = 30
    batch, calls = data.held_out[0][0], calls_of(model.encoder)
    torch.manual_seed(0)
    losses = model.losses(batch)
    filled = calls[0]["input_ids"]
    assert set(filled[batch.is_target].tolist()) == set(likely)
    assert filled[~batch.is_target].equal(batch.originals[~batch.is_target])
    assert losses["replaced"].targets.bool().equal((filled != batch.originals)[batch.is_text])
    assert (
        0 < losses["replaced"].targets.sum() < batch.is_target.sum()
    )  # A right guess is original.
    torch.manual_seed(0)
    expected = losses["pieces"].values.mean() + 50 * losses["replaced"].values.mean()
    torch.testing.assert_close(model(**batch._asdict())["loss"], expected)


@pytest.mark.parametrize("objective", ["mlm", "tlm"])
def test_the_baseline_is_the_unigram_of_the_targets_own_language(here, objective):
    model, data = build(objective)
    tokenizer, sections = wordpiece(), list(data.corpora[0].training())
    counts = [
        Counter(i for text in texts for i in tokenizer.encode(text, add_special_tokens=False))
        for texts in ([each.text for each in sections], [each.translation for each in sections])
    ]
    losses = [
        -math.log(counts[side][i] / counts[side].total())
        for batch in data.held_out[0]
        for side, i in zip(
            batch.is_second[batch.is_target].tolist(),
            batch.originals[batch.is_target].tolist(),
            strict=True,
        )
    ]
    baseline = score(model, data)["held_out"]["pieces"]["baseline"]
    assert baseline == pytest.approx(sum(losses) / len(losses), abs=0.005)


def test_only_the_embeddings_train_at_their_own_rate(here):
    korqa("pretrain ko.txt start --from bert --steps 1")
    korqa("pretrain ko.txt only --from start --steps 1 --only-embeddings")
    korqa("pretrain ko.txt all --from start --steps 1 --learn-rate 1e-4 --embedding-rate 1e-2")
    start, only, whole = (load_file(f"{n}/model.safetensors") for n in ("start", "only", "all"))
    by_piece = {"bert.embeddings.word_embeddings.weight", "cls.predictions.bias"}
    assert {key for key in start if not start[key].equal(only[key])} == by_piece
    assert {key for key in start if (start[key] - whole[key]).abs().max() > 1e-3} == by_piece


def test_a_missing_head_trains_with_the_embeddings(here, capsys):
    korqa("pretrain ko.txt out --from bert --steps 2 --only-embeddings")
    assert "start untrained" in capsys.readouterr().out
    head = AutoModelForMaskedLM.from_pretrained("out").cls.predictions
    assert head.transform.dense.bias.any()

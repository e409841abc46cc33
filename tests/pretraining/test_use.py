import re
import shutil
from pathlib import Path

import pytest
import spacy
import torch
from spacy.training.initialize import init_nlp
from transformers import AutoModel, AutoTokenizer

from spacy_korqa.training.pretraining.pieces import Vocabulary
from tests.pretraining.made_up import korqa
from tests.support import ROOT, SENTENCE


@pytest.mark.parametrize("objective", ["clm", "electra"])
@pytest.mark.parametrize(
    ("design", "setting"),
    [("ner", "korqa_ner.model.encoder"), ("ner-listener", "transformer.model")],
)
def test_the_output_is_an_encoder_for_the_configs(here, corpus, objective, design, setting):
    start = "electra" if objective == "electra" else "bert"
    korqa(f"pretrain ko.txt out --from {start} --objective {objective} --steps 1")
    overrides = dict.fromkeys(["paths.train", "paths.dev"], str(corpus / "ner.spacy"))
    overrides[f"components.{setting}.name"] = "out"
    if design == "ner":
        overrides[f"components.{setting}.layers"] = None
    nlp = init_nlp(spacy.util.load_config(ROOT / f"configs/{design}.cfg", overrides=overrides))
    assert nlp(SENTENCE).has_annotation("ENT_IOB")
    trained = AutoModel.from_pretrained("out").encoder.layer[0].output.dense.weight
    shims = [shim for node in nlp.pipeline[0][1].model.walk() for shim in node.shims]
    modules = [shim.module if design == "ner" else shim._model for shim in shims]
    loaded = [weight for module in modules for weight in module.parameters()]
    assert any(torch.equal(weight, trained) for weight in loaded)


@pytest.mark.parametrize("unit", ["wordpiece", "bpe", "syllable"])
def test_a_learned_vocabulary_keeps_its_ids_through_pretraining(here, unit):
    korqa(f"vocab ko.txt learned --unit {unit}")
    korqa("pretrain ko.txt out --vocab learned --size tiny --steps 1 --batch-size 2 --whole-word")
    before, after = map(AutoTokenizer.from_pretrained, ("learned", "out"))
    assert after(SENTENCE, "가나 바.") == before(SENTENCE, "가나 바.")
    [text] = Vocabulary(after, len(after)).split(["다라마 사아. [MASK]"])
    assert text.starts_word.sum() == 6
    assert after.mask_token_id not in text.ids


def test_the_pages_commands_run(here):
    page = (ROOT / "docs/pretraining.md").read_text("utf-8")
    commands = re.findall(r"^(?:korqa|torchrun .* spacy_korqa) (pretrain [^#\n]*)", page, re.M)
    assert len(commands) >= 4
    korqa("adapt bert ko.txt adapted")
    shutil.copy("ko.txt", "chat.txt")
    for command in commands:
        korqa(f"{command} --steps 1 --batch-size 2 --held-out 200".replace("small", "tiny"))
    assert len(list(Path("encoders").glob("*/held-out.json"))) == len(commands)


def test_the_commands_say_which_files_they_pass_over(here, capsys):
    Path("texts").mkdir()
    shutil.copy("ko.txt", "texts")
    Path("texts/more.hwp").touch()
    korqa("vocab texts learned")
    korqa("pretrain texts out --from bert --steps 1 --held-out 200")
    assert capsys.readouterr().out.count("not its 1 .hwp") == 2

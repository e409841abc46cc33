import shutil

import numpy as np
import pytest
import spacy
import torch
from safetensors.torch import load_file, save_file
from transformers import (
    AlbertTokenizer,
    AutoConfig,
    AutoModel,
    AutoTokenizer,
    RobertaTokenizer,
    XLMRobertaTokenizer,
)

from spacy_korqa.inputs.features import encode
from spacy_korqa.inputs.pairs import Pair
from spacy_korqa.models.torch.pretrained import load_pretrained
from spacy_korqa.text.analysis import Analysis
from spacy_korqa.training.export import export
from spacy_korqa.training.loop import train
from tests.support import SAMPLES, SENTENCE

FAMILIES = {
    "bert": {},
    "electra": {"embedding_size": 16},
    "roberta": {"type_vocab_size": 1},
    "xlm-roberta": {"type_vocab_size": 1},
    "albert": {"embedding_size": 16},
    "distilbert": {"hidden_dim": 64},
}


def own_tokenizer(family, tiny_encoder):
    """Of the family's own kind: WordPiece, byte-level BPE or Unigram."""
    kinds = {
        "roberta": RobertaTokenizer,
        "albert": AlbertTokenizer,
        "xlm-roberta": XLMRobertaTokenizer,
    }
    if family not in kinds:
        return AutoTokenizer.from_pretrained(tiny_encoder)
    texts = [(SAMPLES / "questions.json").read_text("utf-8"), SENTENCE]
    return kinds[family]().train_new_from_iterator(texts, vocab_size=500, show_progress=False)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_trains_and_exports(tmp_path, tiny_encoder, tiny_config, family):
    folder = tmp_path / "encoder"
    own_tokenizer(family, tiny_encoder).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    sizes |= {"num_hidden_layers": 2, "vocab_size": len(AutoTokenizer.from_pretrained(folder))}
    config = AutoConfig.for_model(family, **sizes, **FAMILIES[family])
    AutoModel.from_config(config).to(torch.bfloat16).save_pretrained(folder)

    train(tiny_config("qa", 2, **{"components.korqa_qa.model.encoder.name": str(folder)}), tmp_path)
    export([tmp_path / "model-best"], tmp_path / "int8")

    trained, exported = (
        spacy.load(tmp_path / n).get_pipe("korqa_qa") for n in ("model-best", "int8")
    )
    texts = [encode(Analysis.from_text(text), trained.piecer) for text in ("누가?", SENTENCE)]
    pair = Pair(*texts, trained.piecer.template, size=96, overlap=24)
    windows = [pair.window(*pair.ranges[0])]
    np.testing.assert_allclose(
        exported.model.predict(windows), trained.model.predict(windows), atol=0.1
    )


@pytest.mark.parametrize("fault", ["no vocabulary", "lacks"])
def test_a_broken_encoder_is_refused(tmp_path, tiny_encoder, fault):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    if fault == "lacks":
        weights = load_file(folder / "model.safetensors")
        save_file(
            {f"module.{key}": value for key, value in weights.items()}, folder / "model.safetensors"
        )
    else:
        for path in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
            path.unlink()
    with pytest.raises(ValueError, match=fault):
        load_pretrained(str(folder), [SENTENCE], layers=1, pieces=100)


def test_a_padding_id_beyond_the_cut_vocabulary_still_loads(tmp_path, tiny_encoder):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    config = AutoConfig.from_pretrained(folder, vocab_size=20_000, pad_token_id=19_999)
    AutoModel.from_config(config).save_pretrained(folder)
    transformer, piecer = load_pretrained(str(folder), [SENTENCE], layers=1, pieces=100)
    rebuilt = AutoModel.from_config(transformer.config)
    assert rebuilt.get_input_embeddings().num_embeddings == piecer.tokenizer.get_vocab_size()

from pathlib import Path

import pytest
from transformers import AutoConfig

from tests.pretraining.made_up import korqa, wordpiece, write_encoder

NEW = "--vocab vocab --size tiny"
TLM = "--from bert --objective tlm"


def assert_refused(arguments, message):
    before = set(Path().rglob("*"))
    with pytest.raises(ValueError, match=message) as caught:
        korqa(f"pretrain --steps 2 {arguments}")
    assert "\n" not in str(caught.value)
    assert set(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ko.txt out", "Give --vocab and --size"),
        ("ko.txt out --vocab vocab", "Give --vocab and --size"),
        ("ko.txt out --from bert --size tiny", "Give --from alone"),
        ("ko.txt out --from bert --vocab vocab", "Give --from alone"),
        (f"ko.txt out {NEW} --only-embeddings", "needs trained layers"),
        (f"ko.txt out {NEW} --objective clm --whole-word", "clm masks nothing"),
        (f"ko.txt out {NEW} --translation en.txt", "is for --objective tlm"),
        (f"ko.txt out {TLM}", "one --translation for each TEXT"),
        (f"vocab out {TLM} --translation en.txt", "cannot be a folder"),
        (f"ko.txt out {NEW} --warmup 2", "less than --steps"),
        (f"ko.txt out {NEW} --temperature 0", "--temperature must be"),
        (f"ko.txt out {NEW} --learn-rate nan", "--learn-rate must be"),
        (f"ko.txt out {NEW} --length 513", "past the encoder's 512 positions"),
        ("ko.txt out --from bert --objective electra", "is a bert model"),
        ("ko.txt out --from electra --objective mlm-nsp", "BERT's next-sentence head"),
        ("ko.txt out --from vocab", "vocab"),
        ("ko.txt out --vocab . --size tiny", "Cannot load a tokenizer"),
        ("ko.txt bert --from bert", "holds other files"),
        ("ko.txt en.txt --from bert", "en.txt is a file"),
        (". out --from bert", "would be read as part of"),
    ],
)
def test_options(here, arguments, message):
    assert_refused(arguments, message)


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (" \n\n", "a.txt out --from bert", "holds no text"),
        ("가나 바.", "ko.txt a.txt out --from bert", "a.txt is too small"),
        ("가나 바.\n\n" * 50, "a.txt out --from bert", "a.txt is too small"),
        ("가나 바. 타.\n" * 999, "a.txt out --from bert --objective mlm-nsp", "more documents"),
        ("가\n\n나\n\n다\n\n라", "a.txt out --from bert --objective mlm-nsp", "two or more sent"),
        ("one\n\ntwo\n\nthree", "a.txt out --from bert", "does not fit a.txt"),
        ("а\nб\n", f"ko.txt out {TLM} --translation a.txt", "has 1199 lines and a.txt has 2"),
    ],
    ids=range(7),
)
def test_corpora(here, text, arguments, message):
    Path("a.txt").write_text(text, "utf-8")
    assert_refused(arguments, message)


@pytest.mark.parametrize(
    ("family", "changes", "options", "message"),
    [
        ("bert", {"vocab_size": 20}, "", "pieces for 20 embeddings"),
        ("roberta", {"max_position_embeddings": 128}, "", "past the encoder's 127 positions"),
        ("gpt2", {}, "", "not an encoder like BERT"),
        ("convbert", {"embedding_size": 32}, "--objective clm", "hides the later pieces"),
    ],
)
def test_encoders(here, family, changes, options, message):
    write_encoder(here / "start", family, **changes)
    assert_refused(f"ko.txt out --from start {options}", message)


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"vocab_size": 999}, "do not fit"), ({"num_hidden_layers": 2}, "lacks")],
)
def test_weights_that_are_not_the_configs(here, changes, message):
    AutoConfig.from_pretrained("bert", **changes).save_pretrained("bert")
    assert_refused("ko.txt out --from bert", message)


def test_only_clm_does_without_a_mask_piece(here):
    tokenizer = wordpiece()
    tokenizer.mask_token = None
    tokenizer.save_pretrained("vocab")
    path = Path("vocab/tokenizer_config.json")
    path.write_text(path.read_text().replace("BertTokenizer", "TokenizersBackend"))
    assert_refused(f"ko.txt out {NEW}", "no mask piece")
    korqa(f"pretrain ko.txt out {NEW} --steps 1 --objective clm --batch-size 2")
    assert Path("out/model.safetensors").exists()


def test_a_diverged_run_saves_no_encoder(here):
    with pytest.raises(ValueError, match="Lower --learn-rate"):
        korqa("pretrain ko.txt out --from bert --steps 3 --learn-rate 1e30")
    assert not Path("out/model.safetensors").exists()

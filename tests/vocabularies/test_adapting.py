import pytest
import torch
from hypothesis import given, settings
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForMaskedLM,
    AutoTokenizer,
    RobertaTokenizer,
    XLMRobertaTokenizer,
)
from typer.testing import CliRunner

from spacy_korqa.cli import app
from spacy_korqa.models.torch.pretrained import load_pretrained
from spacy_korqa.training.vocabularies import adapting
from spacy_korqa.training.vocabularies.adapting import adapt_encoder
from tests.support import SENTENCE, messy_texts

OPTIONS = {"size": 4000, "sample": 100_000}
SIZES = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}


def write_masked_lm(folder, family, tokenizer, **settings):
    ids = {"vocab_size": len(tokenizer), "pad_token_id": tokenizer.pad_token_id}
    config = AutoConfig.for_model(family, num_hidden_layers=2, **ids, **SIZES, **settings)
    torch.manual_seed(0)
    model = AutoModelForMaskedLM.from_config(config)
    torch.nn.init.normal_(model.get_output_embeddings().bias)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def unigram_tokenizer(chars):
    opening = [(piece, 0.0) for piece in ("<s>", "<pad>", "</s>", "<unk>")]
    pieces = [(piece, -5.0) for piece in ("ก", "ข", "▁", *chars)]
    return XLMRobertaTokenizer(vocab=[*opening, *pieces, ("<mask>", 0.0)])


@pytest.fixture(scope="module", params=["bert", "xlm-roberta"])
def folders(request, tmp_path_factory, tiny_encoder, paragraphs, text, other_text):
    """WordPiece with an untied head, and Unigram with a tied one and its mask last."""
    folder = tmp_path_factory.mktemp("adapt")
    is_bert = request.param == "bert"
    chars = sorted(set("".join(paragraphs)) - {" "})
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder) if is_bert else unigram_tokenizer(chars)
    source = write_masked_lm(
        folder / "in", request.param, tokenizer, tie_word_embeddings=not is_bert
    )
    adapt_encoder(source, text, folder / "out", test=other_text, **OPTIONS)
    return source, str(folder / "out")


@pytest.fixture(scope="module")
def tokenizers(folders):
    return [AutoTokenizer.from_pretrained(folder) for folder in folders]


@pytest.fixture(scope="module")
def masked_lms(folders):
    return [AutoModelForMaskedLM.from_pretrained(folder) for folder in folders]


def bare(pieces):
    return [piece.lstrip("#▁") for piece in pieces]


def test_added_pieces_keep_names_from_their_particles(tokenizers):
    assert bare(tokenizers[1].tokenize("부산에서 열었다.")) == ["부산", "에서", "열었다."]


def test_old_pieces_get_the_predictions_that_they_got_before(tokenizers, masked_lms):
    scores = []
    for tokenizer, model in zip(tokenizers, masked_lms, strict=True):
        inputs = tokenizer(f"책 {tokenizer.mask_token} 5", "빵", return_tensors="pt")
        assert tokenizer.mask_token_id in inputs["input_ids"]
        assert model.config.pad_token_id == tokenizer.pad_token_id
        assert model.config.vocab_size == len(tokenizer)
        shown = tokenizer.convert_tokens_to_ids(["서", "책", "5", tokenizer.mask_token])
        scores.append(model(**inputs).logits[..., shown])
    torch.testing.assert_close(*scores)


def test_a_new_piece_starts_from_its_parts(tokenizers, masked_lms):
    (parts, [piece]), (old, new) = (t.encode("부산")[1:-1] for t in tokenizers), masked_lms
    vectors, vector = (
        old.get_input_embeddings().weight[parts],
        new.get_input_embeddings().weight[piece],
    )
    assert torch.cosine_similarity(vector, vectors.mean(0), dim=0).item() == pytest.approx(1)
    assert new.get_output_embeddings().bias[piece] == old.get_output_embeddings().bias[parts].min()


def test_added_pieces_reach_our_models(folders, tokenizers):
    fitted, piecer = load_pretrained(folders[1], [], layers=1, pieces=100)
    written = "부산에서 서점을 열었다."
    table = AutoModel.from_pretrained(folders[1]).get_input_embeddings().weight
    expected = table[tokenizers[1].encode(written)[1:-1]]
    assert fitted.get_input_embeddings().weight[piecer.split(written).ids].equal(expected)


@settings(max_examples=30)
@given(messy_texts)
def test_the_same_characters_are_read_as_before(tokenizers, written):
    def covered(tokenizer):
        encoding = tokenizer(f"했다.{written}서울,", return_offsets_mapping=True)
        return {i for start, end in encoding["offset_mapping"] for i in range(start, end)}

    visible = {i for i, char in enumerate(f"했다.{written}서울,") if char.isalnum()}
    assert covered(tokenizers[1]) & visible == covered(tokenizers[0]) & visible


def test_the_command_cuts_layers_and_can_be_strict(tmp_path, tiny_encoder, text, other_text):
    options = ["--layers", 1, "--size", 4000, "--strict", "--test", other_text]
    result = CliRunner().invoke(
        app, list(map(str, ["adapt", tiny_encoder, text, tmp_path, *options]))
    )
    before, after = (float(line.split()[3]) for line in result.stdout.splitlines()[2:4])
    assert after < before
    assert len(AutoModel.from_pretrained(tmp_path).encoder.layer) == 1
    pieces = AutoTokenizer.from_pretrained(tmp_path).tokenize("서점을 열었다.")
    assert pieces == ["서점", "##을", "열었다", "."]


def test_bpe_is_only_trimmed(tmp_path, text):
    texts = [SENTENCE, "ประเทศไทย"] * 3
    tokenizer = RobertaTokenizer().train_new_from_iterator(texts, 400, show_progress=False)
    source = write_masked_lm(tmp_path / "in", "roberta", tokenizer)
    with pytest.raises(ValueError, match="--add 0"):
        adapt_encoder(source, text, tmp_path / "out", **OPTIONS)
    adapt_encoder(source, text, tmp_path / "out", add=0, **OPTIONS | {"size": len(tokenizer) - 5})
    trimmed = AutoTokenizer.from_pretrained(tmp_path / "out")
    assert len(trimmed) < len(tokenizer)
    assert trimmed("부산에서", "<mask>").tokens() == tokenizer("부산에서", "<mask>").tokens()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 100}, "too small"),
        ({"add": 4000}, "--add asks"),
        ({"layers": 3}, "has 2 layers"),
        ({"encoder": "/no/such/folder"}, "Cannot load"),
    ],
)
def test_bad_options_are_refused(tmp_path, tiny_encoder, text, options, message):
    arguments = {"encoder": str(tiny_encoder), "text": text, "output": tmp_path / "out"}
    with pytest.raises(ValueError, match=message):
        adapt_encoder(**arguments | OPTIONS | options)
    assert list(tmp_path.iterdir()) == []


def test_the_default_size_makes_room_for_a_korean_encoder(
    tmp_path, monkeypatch, tiny_encoder, text, other_text
):
    monkeypatch.setattr(adapting, "_DEFAULT_SIZE", 100)
    adapt_encoder(str(tiny_encoder), text, tmp_path, sample=100_000, test=other_text)
    assert AutoTokenizer.from_pretrained(tmp_path).tokenize("부산에서") == ["부산", "##에서"]

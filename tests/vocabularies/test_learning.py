import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer
from transformers import AutoTokenizer, BertConfig, ElectraConfig, ElectraModel
from typer.testing import CliRunner

from spacy_korqa.cli import app
from spacy_korqa.models.torch.pretrained import load_pretrained
from spacy_korqa.models.vocabulary import HANGUL, standard_characters
from spacy_korqa.training.vocabularies.learning import build_vocabulary, learn_tokenizer
from tests.support import SENTENCE, messy_texts

UNITS = ["wordpiece", "bpe", "syllable"]
SYLLABLES = sorted(filter(HANGUL.match, standard_characters()))
OPTIONS = {"unit": "wordpiece", "size": 6000, "sample": 100_000}


@pytest.fixture(scope="module", params=UNITS)
def folder(request, tmp_path_factory, text, other_text):
    output = tmp_path_factory.mktemp("vocab") / request.param
    build_vocabulary(text, output, **OPTIONS | {"unit": request.param}, test=other_text)
    return output


@pytest.fixture(scope="module")
def tokenizer(folder):
    # Beside a model's config, transformers might rebuild it as that model's tokenizer.
    return AutoTokenizer.from_pretrained(folder, config=BertConfig())


@pytest.fixture(scope="module")
def saved(folder):
    return Tokenizer.from_file(str(folder / "tokenizer.json"))


@settings(max_examples=30)
@given(messy_texts)
def test_transformers_gives_the_same_pieces_and_offsets(tokenizer, saved, written):
    ours, theirs = saved.encode(written), tokenizer(written, return_offsets_mapping=True)
    assert (theirs["input_ids"], theirs["offset_mapping"]) == (ours.ids, ours.offsets)


def test_a_pair_has_segments_and_whole_words(folder):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    pair = tokenizer("퀭쾡 [MASK]", "퀭")
    assert pair.tokens() == ["[CLS]", "퀭", "##쾡", "[MASK]", "[SEP]", "퀭", "[SEP]"]
    assert pair["token_type_ids"] == [0, 0, 0, 0, 0, 1, 1]
    assert pair.word_ids() == [None, 0, 0, 1, None, 0, None]
    assert (tokenizer.pad_token_id, tokenizer.mask_token_id) == (0, 4)


@settings(max_examples=30)
@given(st.text(SYLLABLES, min_size=1, max_size=250))
def test_standard_syllables_are_spelled_in_either_form(tokenizer, word):
    pieces = tokenizer.tokenize(word)
    assert "".join(pieces).replace("##", "") == word
    assert tokenizer.tokenize(unicodedata.normalize("NFD", word)) == pieces


def test_an_unknown_syllable_spares_the_rest_of_its_word(tokenizer):
    assert [piece.lstrip("#") for piece in tokenizer.tokenize("A똠각")] == ["A", "[UNK]", "각"]


def test_only_syllables_are_not_merged(folder, tokenizer):
    expected = ["서", "##점", "##을"] if folder.name == "syllable" else ["서점을"]
    assert tokenizer.tokenize("서점을") == expected


def test_an_encoder_on_it_keeps_its_pieces_in_our_models(tmp_path, tokenizer):
    sizes = {"hidden_size": 8, "embedding_size": 8, "num_attention_heads": 1}
    config = ElectraConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes)
    model = ElectraModel(config)
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    fitted, piecer = load_pretrained(str(tmp_path), [SENTENCE], layers=1, pieces=32_000)
    written = f"{SENTENCE} 도서관에서 똠"
    expected = model.get_input_embeddings().weight[tokenizer(written)["input_ids"][1:-1]]
    assert fitted.get_input_embeddings().weight[piecer.split(written).ids].equal(expected)


@pytest.mark.parametrize("unit", ["wordpiece", "bpe"])
def test_particles_learned_apart_continue_their_words(paragraphs, unit):
    learned = learn_tokenizer(paragraphs, unit=unit, size=6000, morphemes=True)
    assert learned.encode("부산에서 서점을").tokens[1:-1] == ["부산", "##에서", "서점", "##을"]


def test_the_same_text_gives_the_same_vocabulary_of_the_size_asked(paragraphs):
    first, second = (
        learn_tokenizer(each, unit="bpe", size=5200, morphemes=False)
        for each in (paragraphs, paragraphs[::-1])
    )
    assert first.get_vocab() == second.get_vocab()
    assert first.get_vocab_size() == 5200


def test_the_command_reports_beside_other_tokenizers(tmp_path, text, other_text, tiny_encoder):
    options = ["--unit", "syllable", "--test", other_text, "--compare", tiny_encoder]
    result = CliRunner().invoke(app, list(map(str, ["vocab", text, tmp_path, *options])))
    title, _, ours, theirs, _ = result.stdout.splitlines()
    assert "2 sentences and 5 words" in title
    assert ours.split()[2:] == ["3.60", "9.0", "0.000%"]
    assert theirs.startswith(str(tiny_encoder))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 1000}, "too small"),
        ({"unit": "syllable", "morphemes": True}, "leave out"),
        ({"compare": ("/no/such/folder",)}, "Cannot load a tokenizer"),
    ],
)
def test_bad_options_are_refused(tmp_path, text, options, message):
    with pytest.raises(ValueError, match=message):
        build_vocabulary(text, tmp_path / "out", **OPTIONS | options)
    assert list(tmp_path.iterdir()) == []


def test_an_empty_corpus_is_refused(tmp_path):
    (tmp_path / "empty.txt").write_text(" \n")
    with pytest.raises(ValueError, match="holds no text"):
        build_vocabulary(tmp_path / "empty.txt", tmp_path / "out", **OPTIONS)

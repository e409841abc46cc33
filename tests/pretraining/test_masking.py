from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng
from transformers import RobertaTokenizer, XLMRobertaTokenizer

from spacy_korqa.training.pretraining.batches import Collator
from spacy_korqa.training.pretraining.corpus import Section
from spacy_korqa.training.pretraining.masking import Masking
from spacy_korqa.training.pretraining.pieces import Vocabulary
from spacy_korqa.training.pretraining.rows import packed_rows
from tests.pretraining.made_up import TOPICS, documents, wordpiece

KINDS = ["wordpiece", "sentencepiece", "bytes"]
WORDS = [word for topic in TOPICS for word in topic]


@cache
def load(kind):
    if kind == "wordpiece":
        tokenizer = wordpiece()
    else:
        family, size = (RobertaTokenizer, 280) if kind == "bytes" else (XLMRobertaTokenizer, 60)
        texts = [*documents(30), "<mask> </s>".replace("", " ")]
        tokenizer = family().train_new_from_iterator(texts, size, show_progress=False)
    return tokenizer, Vocabulary(tokenizer, len(tokenizer) + 3)


def rows_of(texts, vocabulary):
    sections = [Section(i, text) for i, text in enumerate(texts)]
    return list(packed_rows(sections, vocabulary, 64, default_rng(0)))


def collate(rows, masking, seed=0):
    return Collator(masking.vocabulary, masking)(rows, [0] * len(rows), default_rng(seed))


@pytest.mark.parametrize("whole_word", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_the_shares(kind, whole_word):
    tokenizer, vocabulary = load(kind)
    rows = rows_of([*documents(2000), "😀"], vocabulary)
    batch, again = (collate(rows, Masking(vocabulary, whole_word), seed) for seed in (0, 1))
    originals, inputs, chosen = (
        x.numpy() for x in (batch.originals, batch.inputs, batch.is_target)
    )
    is_special = np.isin(originals, tokenizer.all_special_ids)
    assert chosen.sum() / (~is_special).sum() == pytest.approx(0.15, abs=0.001)
    assert not chosen[is_special].any()
    assert (inputs == originals)[~chosen].all()
    masked, kept = inputs[chosen] == tokenizer.mask_token_id, inputs[chosen] == originals[chosen]
    replaced = inputs[chosen][~masked & ~kept]
    shares = [masked.mean(), len(replaced) / chosen.sum(), kept.mean()]
    assert shares == pytest.approx([0.8, 0.1, 0.1], abs=0.015)
    assert not np.isin(replaced, tokenizer.all_special_ids).any()
    assert replaced.max() < len(tokenizer)
    assert again.is_target.numpy()[chosen].mean() == pytest.approx(0.15, abs=0.03)


@pytest.mark.parametrize("kind", KINDS)
@given(words=st.lists(st.sampled_from(WORDS), min_size=1, max_size=5), seed=st.integers(0, 99))
def test_a_whole_word_is_chosen(kind, words, seed):
    tokenizer, vocabulary = load(kind)
    [row] = rows_of([" ".join(words)], vocabulary)
    batch = collate([row], Masking(vocabulary, whole_word=True), seed)
    parts = np.split(row.ids[1:-1], np.flatnonzero(row.starts_word[1:-1])[1:])
    assert [tokenizer.decode(part).strip() for part in parts] == words
    chosen = tokenizer.decode(batch.originals[batch.is_target]).split()
    assert chosen
    assert set(chosen) <= set(words)


def test_rare_pieces_are_chosen_by_their_weight(vocabulary):
    rows = rows_of(["가 " * 16_000 + "나 " * 4_000], vocabulary)
    common, rare = wordpiece().convert_tokens_to_ids(["가", "나"])
    weights = np.ones(len(vocabulary.is_plain))
    weights[rare] = 2
    batch = collate(rows, Masking(vocabulary, weights=weights))
    rates = [batch.is_target[batch.originals == i].float().mean().item() for i in (common, rare)]
    assert np.log1p(-rates[1]) / np.log1p(-rates[0]) == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_special_pieces_name_in_the_text_stays_text(kind):
    tokenizer, vocabulary = load(kind)
    text = f"가 {tokenizer.mask_token} {tokenizer.sep_token}"
    [split] = vocabulary.split([text])
    assert vocabulary.is_plain[split.ids].all()
    assert tokenizer.decode(split.ids).replace(" ", "") == text.replace(" ", "")


def test_a_batch_of_unknown_pieces_has_no_targets(vocabulary):
    batch = collate(rows_of(["😀 😀"], vocabulary), Masking(vocabulary, True, np.ones(999)))
    assert not batch.is_target.any()

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import default_rng

from spacy_korqa.training.pretraining.corpus import Section
from spacy_korqa.training.pretraining.rows import (
    IS_NEXT,
    packed_rows,
    sentence_pairs,
    translation_pairs,
)
from tests.pretraining.made_up import SYLLABLES, wordpiece
from tests.support import messy_texts

TOKENIZER = wordpiece()
CLS, SEP = TOKENIZER.cls_token_id, TOKENIZER.sep_token_id


@settings(max_examples=40)
@given(texts=st.lists(messy_texts, min_size=1, max_size=4), length=st.integers(8, 20))
def test_packing_fills_rows_and_loses_nothing(vocabulary, texts, length):
    sections = [Section(0, text) for text in texts]
    rows = list(packed_rows(sections, vocabulary, length, default_rng(0)))
    assert all(len(row.ids) == length for row in rows[:-1])
    assert all((row.ids[0], row.ids[-1]) == (CLS, SEP) for row in rows)
    expected = [i for text in vocabulary.split(texts) for i in (SEP, *text.ids)][1:]
    assert [i for row in rows for i in row.ids[1:-1]] == expected


@pytest.mark.parametrize("length", [12, 32, 128])
def test_half_of_the_second_sentences_follow_and_half_are_from_other_documents(vocabulary, length):
    # A word names its document, and then its sentence. Each document has two sections.
    texts = [
        " ".join(f"{document}{sentence}." for sentence in half)
        for document in SYLLABLES
        for half in (SYLLABLES[:16], SYLLABLES[16:])
    ]
    sections = [Section(i // 2, text) for i, text in enumerate(texts)]
    rows = list(sentence_pairs(sections, vocabulary, length, default_rng(0)))
    assert len(rows) >= len(sections)
    assert abs(2 * sum(row.next_sentence for row in rows) - len(rows)) <= 1
    for row in rows:
        assert len(row.ids) <= length
        assert list(row.ids[[0, row.second - 1, -1]]) == [CLS, SEP, SEP]
        before = TOKENIZER.decode(row.ids[row.second - 4 : row.second - 2])
        after = TOKENIZER.decode(row.ids[row.second : row.second + 2])
        if row.next_sentence == IS_NEXT:
            assert after == before[0] + SYLLABLES[SYLLABLES.index(before[1]) + 1]
        else:
            assert after[0] != before[0]
            assert after[0] in SYLLABLES


@given(first=st.integers(1, 20), second=st.integers(1, 20))
def test_the_longer_side_of_a_translation_is_cut_first(vocabulary, first, second):
    section = Section(0, "가" * first, "а" * second)
    [row] = translation_pairs([section], vocabulary, 20, default_rng(0))
    sides = np.split(row.ids, [row.second])
    assert [(side[0], side[-1]) for side in sides] == [(CLS, SEP)] * 2
    assert len(row.ids) == min(20, first + second + 4)
    assert len(sides[0]) - 2 >= min(first, 8)
    assert len(sides[1]) - 2 >= min(second, 8)

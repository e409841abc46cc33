from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.inputs.features import CHAR_PIECE, CHAR_PLACE, SPACE_PLACE, Window
from spacy_korqa.qa.candidates import MAX_ANSWER_PIECES, best_spans
from spacy_korqa.qa.supervision import Target, span_loss


def window_of(text):
    chars = np.zeros((1 + len(text), 4), dtype=np.int64)
    chars[:, CHAR_PIECE] = range(len(chars))
    chars[1:, CHAR_PLACE] = [SPACE_PLACE * char.isspace() for char in text]
    return Window(np.zeros((len(chars), 4), dtype=np.int64), chars)


@given(st.text("가나다라 \t", min_size=1, max_size=50), st.integers(0, 10_000), st.integers(1, 8))
def test_best_spans_match_enumeration(text, seed, k):
    scores = np.random.default_rng(seed).normal(size=(1 + len(text), 2)).astype(np.float32)
    shares = np.exp(scores) / np.exp(scores).sum(axis=0)
    visible = [i for i, char in enumerate(text) if not char.isspace()]
    expected = {
        (10 + first, 11 + last): shares[1 + first, 0] * shares[1 + last, 1]
        for first, last in combinations_with_replacement(visible, 2)
        if last - first < MAX_ANSWER_PIECES and "\t" not in text[first:last]
    }
    found = best_spans(window_of(text), scores, text=" " * 10 + text, offset=10, k=k)
    assert [c[:2] for c in found] == sorted(expected, key=expected.get, reverse=True)[:k]
    no_answer = np.sqrt(shares[0].prod())
    for candidate in found:
        probability = expected[candidate[:2]]
        assert candidate.score == pytest.approx(probability / (probability + no_answer), rel=1e-4)


def test_huge_scores_do_not_overflow():
    scores = np.array([[-1e30, -1e30], [1e30, 1e30]], dtype=np.float32)
    assert best_spans(window_of("가"), scores, text="가", offset=0, k=1) == [(0, 1, 1.0, 1.0)]


def test_the_loss_and_its_gradient():
    loss, [gradient] = span_loss(
        [np.zeros((4, 2), np.float32)], [Target(window_of("가나다"), (1, 3))]
    )
    assert loss == pytest.approx(np.log(4))
    assert (gradient * 8).round().tolist() == [[1, 1], [-3, 1], [1, 1], [1, -3]]

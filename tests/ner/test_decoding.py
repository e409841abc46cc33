from itertools import pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchcrf import CRF

from spacy_korqa.ner.decoding import FORBIDDEN, constrain, decode, decode_greedily

TAGS = 5  # O, B-0, I-0, B-1, I-1


def spans_of(path):
    spans = []
    for i, tag in enumerate(path):
        if tag % 2:
            spans.append((i, i + 1, tag // 2))
        elif tag:
            spans[-1] = (spans[-1][0], i + 1, spans[-1][2])
    return spans


def legal_paths(length):
    for path in product(range(TAGS), repeat=length):
        if all(
            tag in (0, 1, 3) or before in (tag - 1, tag) for before, tag in pairwise((0, *path))
        ):
            yield path


def random_scores(seed, lengths):
    rng = np.random.default_rng(seed)
    emissions = [rng.normal(size=(n, TAGS)).astype(np.float32) * 2 for n in lengths]
    return emissions, rng.normal(size=(TAGS, TAGS)).astype(np.float32)


@given(st.integers(0, 10_000), st.lists(st.integers(1, 4), min_size=1, max_size=4))
def test_paths_and_probabilities_match_enumeration(seed, lengths):
    emissions, transitions = random_scores(seed, lengths)
    for scores, found in zip(emissions, decode(emissions, transitions), strict=True):
        weights = {
            path: np.exp(
                scores[range(len(path)), path].sum() + transitions[path[:-1], path[1:]].sum()
            )
            for path in legal_paths(len(scores))
        }
        assert [entity[:3] for entity in found] == spans_of(max(weights, key=weights.get))
        for entity in found:
            mass = sum(weight for path, weight in weights.items() if entity[:3] in spans_of(path))
            assert entity.score == pytest.approx(mass / sum(weights.values()), abs=1e-4)


def test_long_paths_match_pytorch_crf():
    emissions, transitions = random_scores(0, [300, 40])
    crf = CRF(TAGS)
    crf.transitions.data = torch.tensor(constrain(transitions), dtype=torch.float32)
    crf.start_transitions.data = torch.tensor([0, 0, FORBIDDEN, 0, FORBIDDEN])
    crf.end_transitions.data = torch.zeros(TAGS)
    for scores, found in zip(emissions, decode(emissions, transitions), strict=True):
        [path] = crf.decode(torch.tensor(scores)[:, None], torch.ones(len(scores), 1).bool())
        assert [entity[:3] for entity in found] == spans_of(path)


def test_a_batch_changes_nothing():
    emissions, transitions = random_scores(1, range(1, 150))
    assert decode(emissions, transitions) == [decode([e], transitions)[0] for e in emissions]


def one_hot(path, height=20):
    return np.eye(TAGS, dtype=np.float32)[path] * height


def test_only_lenient_decoding_opens_an_entity_at_a_stray_inside_tag():
    scores = one_hot([2, 2, 0, 1, 4, 4, 3, 3, 4])
    assert [e[:3] for e in decode_greedily(scores)] == [(3, 4, 0), (6, 7, 1), (7, 9, 1)]
    found = decode_greedily(scores, lenient=True)
    assert [e[:3] for e in found] == [(0, 2, 0), (3, 4, 0), (4, 6, 1), (6, 7, 1), (7, 9, 1)]
    assert [e.score for e in found] == [1] * 5


def test_a_greedy_score_is_the_product_of_its_characters_and_of_stopping():
    rows = [[0.2, 0.7, 0.1, 1e-9, 1e-9], [0.4, 1e-9, 0.6, 1e-9, 1e-9], [0.7, 1e-9, 0.3, 1e-9, 1e-9]]
    [entity] = decode_greedily(np.log(rows, dtype=np.float32))
    assert entity == (0, 2, 0, pytest.approx(0.8 * 0.6 * 0.7, abs=1e-5))


def test_viterbi_without_transitions_mends_what_greedy_decoding_splits():
    scores = one_hot([1, 2, 4, 2], height=3)
    scores[2, 2] = 2
    assert [e[:3] for e in decode([scores], None)[0]] == [(0, 4, 0)]
    assert [e[:3] for e in decode_greedily(scores)] == [(0, 2, 0)]

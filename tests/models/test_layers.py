"""The heads and the recurrent layers, against their equations."""

from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torchcrf import CRF

from spacy_korqa.models.torch.heads import CRFHead, LANHead, SoftmaxHead
from spacy_korqa.models.torch.recurrent import BiLSTM, BiSRU, SRULayer

TAGS = 3
quick = settings(max_examples=20)


def random_batch(seed, lengths):
    rng = np.random.default_rng(seed)
    emissions = [rng.normal(size=(n, TAGS)).astype(np.float32) * 3 for n in lengths]
    return emissions, [rng.integers(TAGS, size=n) for n in lengths]


@quick
@given(st.integers(0, 10_000), st.lists(st.integers(1, 4), min_size=1, max_size=3))
def test_the_crf_loss_and_marginals_match_enumerating_all_paths(seed, lengths):
    torch.manual_seed(seed)
    head = CRFHead(width=4, outputs=TAGS)
    head.crf.transitions.data.normal_()
    emissions, tags = random_batch(seed, lengths)
    loss, gradients = head.loss(emissions, tags, scale=1.0)
    expected = 0.0
    for scores, gold, gradient in zip(emissions, tags, gradients, strict=True):
        places = range(len(scores))
        paths = np.array(list(product(range(TAGS), repeat=len(scores))))
        totals = scores[places, paths].sum(1) + head.transitions[paths[:, :-1], paths[:, 1:]].sum(1)
        chances = np.exp(totals - np.logaddexp.reduce(totals))
        expected -= np.log(chances[(paths == gold).all(axis=1)][0])
        marginals = np.einsum("p,pct->ct", chances, np.eye(TAGS)[paths])
        np.testing.assert_allclose(gradient + np.eye(TAGS)[gold], marginals, atol=1e-4)
    assert loss == pytest.approx(expected, abs=1e-3)


def test_a_long_crf_loss_and_its_transitions_gradient_match_pytorch_crf():
    head, reference = CRFHead(width=4, outputs=TAGS), CRF(TAGS)
    reference.load_state_dict(head.crf.state_dict())
    [scores], [tags] = random_batch(0, [300])
    scores *= 10
    expected = -reference(
        torch.tensor(scores)[:, None], torch.tensor(tags)[:, None], torch.ones(300, 1).bool()
    )
    expected.backward()
    assert head.loss([scores], [tags], scale=1.0)[0] == pytest.approx(expected.item(), rel=1e-5)
    torch.testing.assert_close(
        head.crf.transitions.grad, reference.transitions.grad, atol=0.05, rtol=0
    )


def test_the_softmax_loss_is_a_cross_entropy_per_character():
    scores = [np.log([[0.5, 0.25, 0.25]], dtype=np.float32), np.zeros((2, TAGS), np.float32)]
    tags = [np.array([1]), np.array([0, 2])]
    loss, _ = SoftmaxHead(width=4, outputs=TAGS).loss(scores, tags, scale=0.5)
    assert loss == pytest.approx(0.5 * np.log(4 * 3 * 3))


@pytest.mark.parametrize("width", [4, 6], ids=["projected", "as it is"])
@torch.no_grad()
def test_the_sru_follows_its_equations(width):
    layer, inputs = SRULayer(width, 3), torch.randn(5, width)
    outputs = layer(inputs[None])[0]
    for half, order in ((slice(0, 3), range(5)), (slice(3, 6), reversed(range(5)))):
        vf, vr, c = layer.cell_to_forget[half], layer.cell_to_reset[half], torch.zeros(3)
        for t in order:
            x = inputs[t]
            f = torch.sigmoid(layer.forget.weight[half] @ x + vf * c + layer.forget.bias[half])
            r = torch.sigmoid(layer.reset.weight[half] @ x + vr * c + layer.reset.bias[half])
            c = f * c + (1 - f) * (layer.candidate.weight[half] @ x)
            skipped = x[half] if width == 6 else layer.project.weight[half] @ x
            torch.testing.assert_close(outputs[t, half], r * c + (1 - r) * skipped)


@torch.no_grad()
def test_the_bilstm_matches_torchs():
    ours, theirs = BiLSTM(width=4, hidden=3, depth=1), torch.nn.LSTM(4, 3, bidirectional=True)
    for own, other in zip(ours.parameters(), theirs.parameters(), strict=True):
        other.copy_(own)
    inputs = torch.randn(5, 4)
    torch.testing.assert_close(ours(inputs[None])[0], theirs(inputs)[0])


@torch.no_grad()
def test_lan_follows_its_equations():
    lan, inputs = LANHead(width=4, outputs=TAGS, tag_width=8, heads=2), torch.randn(1, 5, 4)
    attention = torch.nn.MultiheadAttention(8, 2)
    attention.in_proj_weight.copy_(torch.cat([p.weight for p in (lan.query, lan.key, lan.value)]))
    attention.in_proj_bias.copy_(torch.cat([p.bias for p in (lan.query, lan.key, lan.value)]))
    attention.out_proj.weight.copy_(torch.eye(8))
    hidden = lan.first(inputs)[0]
    attended, weights = attention(hidden, lan.tags, lan.tags, average_attn_weights=False)
    expected = lan.second(torch.cat([hidden, attended], dim=-1)[None]) @ lan.tags.T / 8**0.5
    torch.testing.assert_close(lan(inputs), expected)
    torch.testing.assert_close(lan.attention_to_labels(inputs)[0], weights)


@quick
@given(st.sampled_from(["lstm", "sru", "lan"]), st.lists(st.integers(1, 6), min_size=1, max_size=4))
def test_padding_changes_nothing(kind, lengths):
    layer = {
        "lstm": BiLSTM(width=4, hidden=3, depth=2),
        "sru": BiSRU(width=4, hidden=3, depth=2),
        "lan": LANHead(width=4, outputs=TAGS, tag_width=8, heads=2),
    }[kind]
    inputs = torch.randn(len(lengths), max(lengths), 4)
    together = layer(inputs, torch.arange(max(lengths)) < torch.tensor(lengths)[:, None])
    for i, length in enumerate(lengths):
        torch.testing.assert_close(together[i, :length], layer(inputs[i : i + 1, :length])[0])

"""Drop a trained encoder's least useful feed-forward units, and refit what reads them."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import spacy
import torch
from torch import Tensor, nn

from ..evaluation.evaluate import evaluate
from ..models.pipe import NetworkPipe
from ..models.shim import shims_of
from .outputs import check_output, save_pipeline

_ROUNDS = 6
_RIDGE = 1e-3  # of a unit's mean square, so that idle units cannot get huge weights
_MARK = "korqa_pruned"


def prune(source: Path, corpus: Path, output: Path, *, keep: float, sample: int) -> None:
    """Keep a share of the units, judged on a sample of the corpus. It needs no training."""
    check_output(output, _MARK)
    nlp = spacy.load(source)
    ours = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, NetworkPipe)]
    ours = [pipe for pipe in ours if not pipe.listener and not pipe.is_exported]
    if not ours:
        raise ValueError(
            f"{source} has no korqa.CharEncoder.v1 in torch. Prune one before it is exported."
        )
    blocks = {shim: _find_blocks(shim) for pipe in ours for shim in shims_of(pipe.model)[:1]}
    evaluate(nlp, corpus, limit=sample)
    for shim, feed_forwards in blocks.items():
        config = shim.spec["transformer"]
        config["intermediate_size"] = units = max(round(keep * config["intermediate_size"]), 1)
        for block in feed_forwards:
            block.shrink(units)
    save_pipeline(nlp, output, _MARK)


class _FeedForward:
    """Two linear layers, and the second moments of the activations between them."""

    def __init__(self, up: nn.Linear, down: nn.Linear) -> None:
        self.up, self.down = up, down
        self.moments = torch.zeros(down.in_features + 1, down.in_features + 1)
        self._hook = down.register_forward_pre_hook(self._observe)

    def _observe(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = nn.functional.pad(inputs[0].flatten(0, -2), (0, 1), value=1.0).cpu()  # 1: the bias
        self.moments.addmm_(rows.T, rows)

    @torch.no_grad()
    def shrink(self, units: int) -> None:
        self._hook.remove()
        if not self.moments.any():
            raise ValueError("The corpus needs labels for every component that is pruned.")
        moments = self.moments.double()
        moments += _RIDGE * moments.diagonal()[:-1].mean() * torch.eye(len(moments))
        weights = torch.cat([self.down.weight, self.down.bias[:, None]], dim=1).cpu().double()
        targets, kept = weights @ moments, torch.arange(len(moments))
        sizes = torch.linspace(self.down.in_features, units, _ROUNDS + 1).round().long()
        for size in sizes[1:].tolist():
            inverse = moments[kept][:, kept].inverse()
            weights = targets[:, kept] @ inverse
            # The squared error that dropping a unit adds, once the others are refitted.
            cost = weights.square().sum(dim=0) / inverse.diagonal()
            kept = torch.cat([kept[cost[:-1].topk(size).indices].sort().values, kept[-1:]])
        weights = torch.linalg.solve(moments[kept][:, kept], targets[:, kept].T).T.float()
        self.up.weight.data, self.up.bias.data = self.up.weight[kept[:-1]], self.up.bias[kept[:-1]]
        self.down.weight.data, self.down.bias.data = weights[:, :-1].clone(), weights[:, -1].clone()


def _find_blocks(encoder: Any) -> list[_FeedForward]:
    transformer = encoder.module.transformer
    units = encoder.spec["transformer"].get("intermediate_size")
    linear = [layer for layer in transformer.modules() if isinstance(layer, nn.Linear)]
    pairs = [(a, b) for a, b in pairwise(linear) if a.out_features == units == b.in_features]
    if not pairs or any(up.in_features == units or up.bias is None for up, _ in pairs):
        raise ValueError(
            f"Pruning needs an encoder built like BERT, not {type(transformer).__name__}."
        )
    return [_FeedForward(*pair) for pair in pairs]

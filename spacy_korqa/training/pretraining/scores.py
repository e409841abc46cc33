"""Held-out losses, each beside the loss of a guess that knows only frequencies."""

import math
from collections import defaultdict
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .batches import Batch
from .data import Data
from .objectives import NEXT_SENTENCE, PIECES, Losses, MaskedLM

Scores = dict[str, dict[str, float]]


@torch.no_grad()
def score(model: MaskedLM, data: Data) -> dict[str, Any]:
    """In nats for each target: over all the corpora, and for each."""
    model.eval()
    torch.manual_seed(0)  # ELECTRA draws its replacements.
    device = model.encoder.device
    by_corpus = []
    for batches, unigrams in zip(data.held_out, data.unigrams, strict=True):
        parts = defaultdict(list)
        for batch in batches:
            for name, losses in model.losses(Batch(*(each.to(device) for each in batch))).items():
                parts[name].append(losses)
        sides = torch.cat([batch.is_second[batch.is_target] for batch in batches]).long().numpy()
        by_corpus.append(
            {name: _measure(name, own, unigrams, sides) for name, own in parts.items()}
        )
    return {"held_out": _pool(by_corpus), "by_corpus": by_corpus}


def describe(scores: Scores) -> str:
    return ", ".join(
        f"{name} {each['loss']:.4f} (baseline {each['baseline']:.4f})"
        for name, each in scores.items()
    )


def _measure(name: str, parts: list[Losses], unigrams: Any, sides: Any) -> dict[str, float]:
    values, targets = (torch.cat(each).cpu() for each in zip(*parts, strict=True))
    if name == PIECES:
        baseline = float(-np.log(unigrams[sides, targets.numpy()]).mean())
    else:
        baseline = math.log(2) if name == NEXT_SENTENCE else _entropy(targets.mean())
    return {"loss": values.mean().item(), "baseline": baseline, "targets": len(targets)}


def _entropy(rate: Tensor) -> float:
    """The loss of the best constant guess."""
    return (torch.special.entr(rate) + torch.special.entr(1 - rate)).item()


def _pool(by_corpus: list[Scores]) -> Scores:
    pooled = {}
    for name in by_corpus[0]:
        parts = [scores[name] for scores in by_corpus]
        targets = sum(part["targets"] for part in parts)
        pooled[name] = {
            key: sum(part[key] * part["targets"] for part in parts) / targets
            for key in ("loss", "baseline")
        } | {"targets": targets}
    return pooled

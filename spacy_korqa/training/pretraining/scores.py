"""Held-out losses, each beside the loss of a guess that knows only frequencies."""

import math
from typing import Any

import torch
from torch import Tensor

from .batches import Batch
from .data import Data
from .objectives import NEXT_SENTENCE, PIECES, MaskedLM
from .pieces import Floats

Scores = dict[str, dict[str, float]]

_HIDDEN = "hidden_pieces"


@torch.no_grad()
def score(model: MaskedLM, data: Data) -> dict[str, Any]:
    """In nats for each target: over all the corpora, and for each."""
    model.eval()
    torch.manual_seed(0)  # ELECTRA draws its replacements.
    by_corpus = [
        _score_corpus(model, batches, unigrams)
        for batches, unigrams in zip(data.held_out, data.unigrams, strict=True)
    ]
    return {"held_out": _pool(by_corpus), "by_corpus": by_corpus}


def describe(scores: Scores) -> str:
    return ", ".join(
        f"{name} {each['loss']:.4f} (baseline {each['baseline']:.4f})"
        for name, each in scores.items()
    )


def _score_corpus(model: MaskedLM, batches: list[Batch], unigrams: Floats) -> Scores:
    device = model.encoder.device
    results = [model.losses(Batch(*(each.to(device) for each in batch))) for batch in batches]
    scores = {}
    for name in results[0]:
        values = torch.cat([result[name].values for result in results]).cpu()
        targets = torch.cat([result[name].targets for result in results]).cpu()
        if name != PIECES:
            baseline = math.log(2) if name == NEXT_SENTENCE else _entropy(targets.mean())
            scores[name] = _entry(values, baseline)
            continue
        sides = torch.cat([batch.is_second[batch.is_target] for batch in batches]).long()
        baselines = -torch.from_numpy(unigrams)[sides, targets].log()
        scores[name] = _entry(values, baselines.mean().item())
        # Copying the kept pieces is enough to pass the baseline. These need the context.
        is_hidden = torch.cat([batch.inputs[batch.is_target] for batch in batches]) != targets
        if is_hidden.any():
            scores[_HIDDEN] = _entry(values[is_hidden], baselines[is_hidden].mean().item())
    return scores


def _entry(losses: Tensor, baseline: float) -> dict[str, float]:
    return {"loss": losses.mean().item(), "baseline": baseline, "targets": len(losses)}


def _entropy(rate: Tensor) -> float:
    """The loss of the best constant guess."""
    return (torch.special.entr(rate) + torch.special.entr(1 - rate)).item()


def _pool(by_corpus: list[Scores]) -> Scores:
    pooled = {}
    for name in dict.fromkeys(name for scores in by_corpus for name in scores):
        parts = [scores[name] for scores in by_corpus if name in scores]
        targets = sum(part["targets"] for part in parts)
        pooled[name] = {
            key: sum(part[key] * part["targets"] for part in parts) / targets
            for key in ("loss", "baseline")
        } | {"targets": targets}
    return pooled

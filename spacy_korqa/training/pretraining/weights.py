"""Which weights train, from where, and at what rate."""

import torch
from torch import nn

from ...models.torch.dropout import replace_dropouts
from .objectives import MaskedLM
from .pieces import Floats
from .settings import Recipe, Settings


def prepare_weights(model: MaskedLM, settings: Settings, prior: Floats) -> None:
    """The model comes with its loaded weights frozen, and its new ones not."""
    bias = getattr(model.predictor.get_output_embeddings(), "bias", None)
    if bias is not None and bias.requires_grad:
        # A new head starts from the pieces' frequencies, and spends no steps on learning them.
        with torch.no_grad():
            bias.copy_(torch.from_numpy(prior).log())
    for weight in _by_piece(model) if settings.only_embeddings else model.parameters():
        weight.requires_grad_(True)
    for dropout in replace_dropouts(model):
        dropout.rate = settings.recipe.dropout


def create_optimizer(model: MaskedLM, recipe: Recipe) -> torch.optim.Optimizer:
    by_piece = set(_by_piece(model))
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for weight in model.parameters():
        if weight.requires_grad:
            rate = recipe.embedding_rate if weight in by_piece else recipe.learn_rate
            groups.setdefault((rate, 0.01 if weight.ndim > 1 else 0.0), []).append(weight)
    return torch.optim.AdamW(
        [
            {"params": own, "lr": rate, "weight_decay": decay}
            for (rate, decay), own in groups.items()
        ],
        betas=(0.9, 0.98),
        eps=1e-6,
        fused=True,
    )


def _by_piece(model: MaskedLM) -> list[nn.Parameter]:
    tables = (model.encoder.get_input_embeddings(), model.predictor.get_output_embeddings())
    return [weight for table in tables if table is not None for weight in table.parameters()]

"""First weights that let a new encoder use a piece's neighbours early."""

from typing import Any

import torch
from torch import Tensor, nn

_SHALLOW_LAYERS = 2


@torch.no_grad()
def initialize(model: Any) -> None:
    embeddings = model.base_model.embeddings
    positions = embeddings.position_embeddings.weight
    positions.copy_(_waves(*positions.shape) * 2 * model.config.initializer_range)
    # With BERT's own weights, a tiny discriminator stays at its baseline for most of a short run.
    # Deeper models keep them, since these have not been tried there.
    if model.config.num_hidden_layers <= _SHALLOW_LAYERS:
        embeddings.token_type_embeddings.weight.zero_()
        _scale_to_width(model)
        for layer in model.base_model.encoder.layer:
            _contrast_with_neighbours(layer.attention)


def _waves(count: int, width: int) -> Tensor:
    """Sinusoids, so that near positions start alike."""
    angles = torch.arange(count)[:, None] * torch.logspace(0.2, -2, width // 2)
    return torch.cat([angles.sin(), angles.cos()], 1)


def _scale_to_width(model: Any) -> None:
    """BERT's deviation of 0.02 lets little through a narrow layer. The last layers keep it."""
    for name, layer in model.named_modules():
        is_inner = isinstance(layer, nn.Linear) and layer is not model.get_output_embeddings()
        if is_inner and layer.out_features > 2:
            gain = 0.5 if "output" in name else 1.0
            layer.weight.normal_(std=gain * layer.in_features**-0.5)


def _contrast_with_neighbours(attention: Any) -> None:
    """Mimetic initialisation: attend to like vectors, such as near ones, and subtract them."""
    heads = attention.self
    heads.query.weight.normal_(std=0.7 * heads.query.in_features**-0.5)
    heads.key.weight.copy_(heads.query.weight)
    nn.init.orthogonal_(heads.value.weight)
    attention.output.dense.weight.copy_(-heads.value.weight.T)

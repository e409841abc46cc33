"""What a network attends to in one window."""

from typing import Any

import torch
from torch import Tensor

from ...inputs.features import Window
from ..arrays import Floats
from .runner import plain_attention


def self_attention(encoder: Any, window: Window) -> list[Tensor]:
    """(1, heads, pieces, pieces) per layer."""
    transformer = encoder.module.transformer
    layers: list[Tensor] = []
    with (
        plain_attention(encoder.module),  # the fused kernels keep no weights
        transformer.register_forward_pre_hook(
            lambda _, args, options: (args, options | {"output_attentions": True}), with_kwargs=True
        ),
        transformer.register_forward_hook(lambda _, __, output: layers.extend(output.attentions)),
    ):
        encoder.runner.predict([window])
    return [layer.cpu() for layer in layers]


@torch.no_grad()
def label_attention(encoder: Any, head: Any, window: Window) -> Floats:
    """(heads, chars, tags), from the shims of a label attention network."""
    vectors = torch.from_numpy(encoder.runner.predict([window])[0]).to(head.runner.device)
    return head.module.eval().attention_to_labels(vectors[None])[0].cpu().numpy()

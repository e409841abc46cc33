"""Dropout that is cheap on a CPU, where torch's own took a fifth of a training step."""

import torch
from torch import Tensor, nn


class ByteDropout(nn.Dropout):
    """Draws eight decisions from each random number, so `rate` counts in 256ths.

    `p` stays zero: attention layers read it, and any other value leaves their fused kernel.
    """

    def __init__(self) -> None:
        super().__init__(0.0)
        self.rate = 0.0

    def forward(self, input: Tensor) -> Tensor:
        dropped = round(256 * self.rate)
        if not self.training or not dropped:
            return input
        words = input.new_empty((input.numel() + 7) // 8, dtype=torch.int64).random_(-(2**63), None)
        keep = words.view(torch.uint8)[: input.numel()].view(input.shape) >= dropped
        return input * (keep.to(input.dtype) * (256 / (256 - dropped)))


def replace_dropouts(module: nn.Module) -> list[ByteDropout]:
    names = [name for name, layer in module.named_modules() if isinstance(layer, nn.Dropout)]
    dropouts = [ByteDropout() for _ in names]
    for name, dropout in zip(names, dropouts, strict=True):
        module.set_submodule(name, dropout)
    return dropouts

"""Run and train a torch module on lists of NumPy arrays."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import safetensors.torch
import torch
from thinc.api import Optimizer, get_torch_default_device
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..arrays import Floats, like_length_groups
from .dropout import replace_dropouts

_MAX_ROWS = 4096
_PRETRAINED_PREFIX = "transformer."
_LARGE_TABLE = 2**20


class Runner:
    """The module takes padded inputs, then a mask for each, and gives a row per row of the last."""

    def __init__(self, module: nn.Module, *, pretrained_rate: float) -> None:
        self.device = get_torch_default_device()
        self.module = module.to(self.device)
        self._dropouts = replace_dropouts(module)
        for layer in module.modules():
            # Else each lookup fills a gradient as large as its table.
            if isinstance(layer, nn.Embedding) and layer.weight.numel() > _LARGE_TABLE:
                layer.sparse = True
        groups: dict[tuple[float, bool], list[Tensor]] = {}
        for name, weight in module.named_parameters():
            if weight.requires_grad:
                rate = pretrained_rate if name.startswith(_PRETRAINED_PREFIX) else 1.0
                groups.setdefault((rate, weight.ndim > 1), []).append(weight)
        # Thinc's Adam takes five times as long, so it only supplies the settings.
        self.optimizer = torch.optim.AdamW(
            [
                {"params": ws, "rate": rate, "decays": decays}
                for (rate, decays), ws in (groups or {(1.0, False): []}).items()
            ],
            fused=True,
        )

    def __call__(
        self, inputs: Sequence[Sequence[np.ndarray]], *, is_train: bool, dropout: float
    ) -> tuple[list[Floats], Callable[[list[Floats]], list[Floats]]]:
        self.module.train(is_train)
        for layer in self._dropouts:
            layer.rate = dropout
        outputs: dict[int, Floats] = {}
        passes = []
        # Outside training nothing is padded, so no input depends on its neighbours.
        max_rows = _MAX_ROWS if is_train else 0
        for group in like_length_groups([len(item[0]) for item in inputs], max_rows=max_rows):
            first, output = self._forward([inputs[i] for i in group], is_train)
            for i, rows in zip(group, output.detach().cpu().numpy(), strict=True):
                outputs[i] = rows[: len(inputs[i][-1])]
            if is_train:
                passes.append((group, first, output))

        def backprop(d_outputs: list[Floats]) -> list[Floats]:
            d_inputs: dict[int, Floats] = {}
            for group, first, output in passes:
                output.backward(self._pad([d_outputs[i] for i in group]))
                if first.grad is not None:
                    for i, rows in zip(group, first.grad.cpu().numpy(), strict=True):
                        d_inputs[i] = rows[: len(inputs[i][0])]
            return [d_inputs[i] for i in sorted(d_inputs)]

        return [outputs[i] for i in range(len(inputs))], backprop

    def predict(self, inputs: Sequence[Sequence[np.ndarray]]) -> list[Floats]:
        return self(inputs, is_train=False, dropout=0.0)[0]

    def _forward(self, items: list[Sequence[np.ndarray]], is_train: bool) -> tuple[Tensor, Tensor]:
        columns = list(zip(*items, strict=True))
        padded = [self._pad(column) for column in columns]
        masks = [self._pad([np.ones(len(a), dtype=bool) for a in column]) for column in columns]
        padded[0].requires_grad_(is_train and padded[0].is_floating_point())
        use_bf16 = is_train and has_native_bf16(self.device)
        autocast = torch.autocast(self.device.type, torch.bfloat16, enabled=use_bf16)
        # On a CPU in bf16, the fused kernel makes a step a quarter slower.
        plain = plain_attention(self.module, enabled=use_bf16 and self.device.type == "cpu")
        with torch.set_grad_enabled(is_train), autocast, plain:
            return padded[0], self.module(*padded, *masks).float()

    def _pad(self, arrays: Sequence[np.ndarray]) -> Tensor:
        return pad_sequence([torch.from_numpy(a) for a in arrays], batch_first=True).to(self.device)

    def set_rate(self, rate: float) -> None:
        """The share of the learning rate that all its weights get."""
        for group in self.optimizer.param_groups:
            group["rate"] = rate

    def step(self, settings: Optimizer) -> None:
        for group in self.optimizer.param_groups:
            group.update(
                lr=settings.learn_rate * group["rate"],
                betas=(float(settings.b1), float(settings.b2)),
                eps=settings.eps,
                weight_decay=settings.L2 * group["decays"],
            )
            for weight in group["params"]:
                if weight.grad is not None and weight.grad.is_sparse:
                    weight.grad = weight.grad.to_dense()
        if settings.grad_clip:
            nn.utils.clip_grad_norm_(self.module.parameters(), settings.grad_clip)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def dump_weights(self) -> bytes:
        weights: dict[str, Any] = self.module.state_dict()
        return safetensors.torch.save({name: w.cpu().contiguous() for name, w in weights.items()})

    def load_weights(self, data: bytes) -> None:
        self.module.load_state_dict(safetensors.torch.load(data))


@contextmanager
def plain_attention(module: nn.Module, *, enabled: bool = True) -> Iterator[None]:
    """Let the module's transformer, if it has one, attend without a fused kernel."""
    transformer: Any = getattr(module, "transformer", None)
    if transformer is None or not enabled:
        yield
        return
    usual = transformer.config._attn_implementation
    transformer.set_attn_implementation("eager")
    try:
        yield
    finally:
        transformer.set_attn_implementation(usual)


def has_native_bf16(device: torch.device) -> bool:
    """Emulated bf16 is many times slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(map(capabilities.get, ("avx512_bf16", "amx_bf16")))

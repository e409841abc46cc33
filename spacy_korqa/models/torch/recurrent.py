"""Bidirectional recurrent layers over padded batches."""

from typing import Any

import torch
from torch import Tensor, nn
from torch._higher_order_ops import scan

_ONNX_GATES = [0, 3, 1, 2]  # input, output, forget and cell, by their places in torch


class BiLSTM(nn.Module):
    """One LSTM per direction, since torch's fast CPU kernel takes no packed sequences."""

    def __init__(self, *, width: int, hidden: int, depth: int) -> None:
        super().__init__()
        self.output_width = 2 * hidden
        self.layers = nn.ModuleList(
            nn.ModuleList(nn.LSTM(inputs, hidden, batch_first=True) for _ in range(2))
            for inputs in _input_widths(width, hidden, depth)
        )
        self.dropout = nn.Dropout(0.0)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """(batch, chars, width) to (batch, chars, 2 * hidden)."""
        layers: Any = self.layers
        for forwards, backwards in layers:
            behind = _reverse(_run(backwards, _reverse(vectors, mask)), mask)
            vectors = self.dropout(torch.cat([_run(forwards, vectors), behind], dim=-1))
        return vectors


def _run(lstm: nn.LSTM, vectors: Tensor) -> Tensor:
    if not torch.compiler.is_exporting():
        return lstm(vectors)[0]
    # Left to itself, torch 2.13 fixes the length in a process's second export of an LSTM.
    to_input, to_hidden, *biases = (
        weight.unflatten(0, (4, -1))[_ONNX_GATES].flatten(0, 1)[None]
        for weight in lstm.parameters()
    )
    batch, length, _ = vectors.shape
    outputs = torch.onnx.ops.symbolic(
        "LSTM",
        [vectors.transpose(0, 1), to_input, to_hidden, torch.cat(biases, dim=1)],
        {"hidden_size": lstm.hidden_size},
        dtype=vectors.dtype,
        shape=(length, 1, batch, lstm.hidden_size),
    )
    return outputs[:, 0].transpose(0, 1)


class BiSRU(nn.Module):
    def __init__(self, *, width: int, hidden: int, depth: int) -> None:
        super().__init__()
        self.output_width = 2 * hidden
        self.layers = nn.ModuleList(
            SRULayer(n, hidden) for n in _input_widths(width, hidden, depth)
        )
        self.dropout = nn.Dropout(0.0)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """(batch, chars, width) to (batch, chars, 2 * hidden)."""
        for layer in self.layers:
            vectors = self.dropout(layer(vectors, mask))
        return vectors


class SRULayer(nn.Module):
    """Both directions of a simple recurrent unit (Lei et al. 2018), forwards in the first half."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        both = 2 * hidden
        self.project = nn.Identity() if width == both else nn.Linear(width, both, bias=False)
        self.candidate = nn.Linear(width, both, bias=False)
        self.forget, self.reset = nn.Linear(width, both), nn.Linear(width, both)
        self.cell_to_forget = nn.Parameter(torch.randn(both) * 0.1)
        self.cell_to_reset = nn.Parameter(torch.randn(both) * 0.1)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        def turn(both: Tensor) -> Tensor:
            ahead, behind = both.chunk(2, dim=-1)
            return torch.cat([ahead, _reverse(behind, mask)], dim=-1)

        forget, candidate = (turn(f(vectors)).float() for f in (self.forget, self.candidate))
        cells = self._cells(forget.transpose(0, 1), candidate.transpose(0, 1)).transpose(0, 1)
        previous = turn(nn.functional.pad(cells, (0, 0, 1, 0))[:, :-1])
        reset = torch.sigmoid(self.reset(vectors) + self.cell_to_reset * previous)
        return reset * turn(cells) + (1 - reset) * self.project(vectors)

    def _cells(self, forget: Tensor, candidate: Tensor) -> Tensor:
        """The only part that runs a step at a time. All are (chars, batch, 2 * hidden)."""
        weight = self.cell_to_forget

        def step(cell: Tensor, forget: Tensor, candidate: Tensor) -> Tensor:
            return candidate + torch.sigmoid(forget + weight * cell) * (cell - candidate)

        cells = [torch.zeros_like(forget[0])]
        if torch.compiler.is_exporting():  # A Python loop would fix the length.

            def carry(cell: Tensor, inputs: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
                return (cell := step(cell, *inputs)), cell.clone()

            return scan(carry, cells[0], (forget, candidate))[1]
        for inputs in zip(forget, candidate, strict=True):
            cells.append(step(cells[-1], *inputs))
        return torch.stack(cells[1:])


def _input_widths(width: int, hidden: int, depth: int) -> list[int]:
    if depth < 1 or hidden < 1:
        raise ValueError(f"Expected a width and a depth of at least 1, got {hidden} and {depth}.")
    return [width] + [2 * hidden] * (depth - 1)


def _reverse(vectors: Tensor, mask: Tensor | None) -> Tensor:
    """Reverse each sequence, and leave its padding at the end."""
    if mask is None:
        return vectors.flip(1)
    batch, length = mask.shape
    places = torch.arange(length, device=mask.device)
    sources = torch.where(mask, mask.sum(dim=1, keepdim=True) - 1 - places, places)
    rows = sources + length * torch.arange(batch, device=mask.device)[:, None]
    return vectors.flatten(0, 1).index_select(0, rows.flatten()).view(vectors.shape)

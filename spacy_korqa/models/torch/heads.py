"""From a vector per character to scores per character."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from ...inputs.pieces import Ints
from ..arrays import Floats


class LinearHead(nn.Module):
    def __init__(self, *, width: int, outputs: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, outputs)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """(batch, chars, width) to (batch, chars, outputs)."""
        return self.output(vectors)


class CRFHead(LinearHead):
    def __init__(self, *, width: int, outputs: int) -> None:
        super().__init__(width=width, outputs=outputs)
        self.crf = CRF(outputs, batch_first=True)
        # A window may open or close anywhere in a text, so its edges say nothing.
        for edge in (self.crf.start_transitions, self.crf.end_transitions):
            edge.requires_grad_(False).zero_()

    @property
    def transitions(self) -> Floats:
        return self.crf.transitions.detach().cpu().numpy()

    def loss(
        self, emissions: list[Floats], tags: list[Ints], *, scale: float
    ) -> tuple[float, list[Floats]]:
        """The scaled negative log likelihood, and its gradient for each sequence of emissions.

        The gradient of the transitions accumulates in place.
        """
        device = self.crf.transitions.device

        def pad(arrays: list[np.ndarray]) -> Tensor:
            return pad_sequence([torch.from_numpy(a) for a in arrays], batch_first=True).to(device)

        scores = pad(emissions).requires_grad_()
        mask = pad([np.ones(len(sequence), dtype=bool) for sequence in tags])
        loss = -scale * self.crf(scores, pad(tags), mask, reduction="sum")
        loss.backward()
        assert scores.grad is not None
        gradients = zip(scores.grad.cpu().numpy(), tags, strict=True)
        return loss.item(), [gradient[: len(sequence)] for gradient, sequence in gradients]

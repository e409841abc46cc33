"""From a vector per character to scores per character."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from ...inputs.pieces import Ints
from ..arrays import Floats
from .recurrent import BiLSTM


class LinearHead(nn.Module):
    def __init__(self, *, width: int, outputs: int) -> None:
        super().__init__()
        self.output_width = outputs
        self.output = nn.Linear(width, outputs)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """(batch, chars, width) to (batch, chars, outputs)."""
        return self.output(vectors)


class TaggingHead(nn.Module):
    """A head whose outputs are tags, each with its own cross-entropy."""

    extended_rate = 1.0  # its share of the learning rate, once it has gained tags

    def log_likelihood(self, scores: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        return -nn.functional.cross_entropy(scores[mask], tags[mask], reduction="sum")

    def loss(
        self, emissions: list[Floats], tags: list[Ints], *, scale: float
    ) -> tuple[float, list[Floats]]:
        """The scaled negative log likelihood, and its gradient for each sequence of emissions.

        The gradient of a CRF's transitions accumulates in place.
        """
        device = next(self.parameters()).device

        def pad(arrays: list[np.ndarray]) -> Tensor:
            return pad_sequence([torch.from_numpy(a) for a in arrays], batch_first=True).to(device)

        scores = pad(emissions).requires_grad_()
        mask = pad([np.ones(len(sequence), dtype=bool) for sequence in tags])
        loss = -scale * self.log_likelihood(scores, pad(tags), mask)
        loss.backward()
        assert scores.grad is not None
        gradients = zip(scores.grad.cpu().numpy(), tags, strict=True)
        return loss.item(), [gradient[: len(sequence)] for gradient, sequence in gradients]

    @torch.no_grad()
    def extend(self, smaller: nn.Module) -> None:
        """Take over the weights of a head that has only the first of these tags."""
        for own, old in zip(self.parameters(), smaller.parameters(), strict=True):
            own.zero_()[tuple(map(slice, old.shape))] = old


class SoftmaxHead(LinearHead, TaggingHead):
    # New tags start at zero, far below the others. At the usual rate, 200 steps found none.
    extended_rate = 20.0


class CRFHead(SoftmaxHead):
    def __init__(self, *, width: int, outputs: int) -> None:
        super().__init__(width=width, outputs=outputs)
        self.crf = _MatrixCRF(outputs, batch_first=True)
        # A window may open or close anywhere in a text, so its edges say nothing.
        for edge in (self.crf.start_transitions, self.crf.end_transitions):
            edge.requires_grad_(False).zero_()

    @property
    def transitions(self) -> Floats:
        return self.crf.transitions.detach().cpu().numpy()

    def log_likelihood(self, scores: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        return self.crf(scores, tags, mask, reduction="sum")


class _MatrixCRF(CRF):
    """pytorch-crf keeps a table of all tag pairs for each character, which 134 labels make slow."""

    def _compute_score(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        emitted = emissions.gather(2, tags[..., None])[..., 0]
        return (emitted * mask).sum(0) + (self.transitions[tags[:-1], tags[1:]] * mask[1:]).sum(0)

    def _compute_normalizer(self, emissions: Tensor, mask: Tensor) -> Tensor:
        weights = self.transitions.exp()
        score, *rest = emissions.unbind()
        for emitted, is_real in zip(rest, mask[1:, :, None], strict=True):
            top = score.detach().amax(dim=1, keepdim=True)
            # The floor keeps subnormal numbers, which are very slow, out of the product.
            reached = ((score - top).clamp(min=-40).exp() @ weights).log() + top + emitted
            score = torch.where(is_real, reached, score)
        return score.logsumexp(dim=1)


class LANHead(TaggingHead):
    """A label attention network (Kim, Oh and Kim): characters attend to an embedding per tag."""

    def __init__(self, *, width: int, outputs: int, tag_width: int, heads: int) -> None:
        super().__init__()
        self.output_width, self.heads = outputs, heads
        self.tags = nn.Parameter(torch.randn(outputs, tag_width))
        self.first = BiLSTM(width=width, hidden=tag_width // 2, depth=1)
        self.query, self.key, self.value = (nn.Linear(tag_width, tag_width) for _ in range(3))
        self.second = BiLSTM(width=2 * tag_width, hidden=tag_width // 2, depth=1)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """(batch, chars, width) to (batch, chars, outputs)."""
        hidden = self.first(vectors, mask)
        attended = self._attention(hidden) @ self._by_head(self.value(self.tags))
        joined = torch.cat([hidden, attended.transpose(1, 2).flatten(2)], dim=-1)
        return self.second(joined, mask) @ self.tags.T * self.tags.shape[1] ** -0.5

    def attention_to_labels(self, vectors: Tensor) -> Tensor:
        """(batch, chars, width) to (batch, heads, chars, tags)."""
        return self._attention(self.first(vectors))

    def _attention(self, hidden: Tensor) -> Tensor:
        queries, keys = self._by_head(self.query(hidden)), self._by_head(self.key(self.tags))
        return (queries @ keys.mT * keys.shape[-1] ** -0.5).softmax(dim=-1)

    def _by_head(self, rows: Tensor) -> Tensor:
        return rows.unflatten(-1, (self.heads, -1)).transpose(-3, -2)

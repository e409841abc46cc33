"""Append features of each character's morpheme to its vector (Lee et al.)."""

import torch
from torch import Tensor, nn

from ...inputs import morpheme_features as columns

_ENTITY_WIDTH = 10


class ReaderFeatures(nn.Module):
    def __init__(
        self, *, width: int, exact_match: bool, term_frequency: bool, entities: bool
    ) -> None:
        super().__init__()
        self.exact_match, self.term_frequency = exact_match, term_frequency
        self.entities = nn.Embedding(columns.ENTITY_TAGS, _ENTITY_WIDTH) if entities else None
        self.output_width = width + exact_match + term_frequency + entities * _ENTITY_WIDTH

    def forward(self, vectors: Tensor, chars: Tensor, *_masks: Tensor) -> Tensor:
        """(batch, chars, width) and (batch, chars, 8) to (batch, chars, output_width)."""
        parts = [vectors]
        if self.exact_match:
            parts.append(chars[..., columns.IN_QUESTION, None].float())
        if self.term_frequency:
            length = chars[..., columns.PASSAGE_LENGTH, None].float().clamp(min=1)
            parts.append(chars[..., columns.COUNT, None].float() / length)
        if self.entities is not None:
            parts.append(self.entities(chars[..., columns.ENTITY_TAG]))
        return torch.cat(parts, dim=-1)

"""Fine-tuned Hugging Face checkpoints, whose scores for pieces become scores for characters."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForQuestionAnswering,
    AutoModelForTokenClassification,
    PreTrainedModel,
)

from ...inputs.features import CHAR_PIECE, CHAR_PLACE, NO_ANSWER_PLACE, PIECE_ID, SPACE_PLACE
from .encoder import by_character, segment_ids

_NEVER = -1e4


class PieceTagger(nn.Module):
    """A piece's first character has the piece's scores, and the others follow its best tag."""

    def __init__(self, transformer: PreTrainedModel, *, tags: list[int], outputs: int) -> None:
        """`tags` has our tag for each label of the checkpoint."""
        super().__init__()
        self.transformer = transformer
        is_other = torch.tensor(tags)[:, None] != torch.arange(outputs)
        self.to_tags = nn.Buffer(is_other * _NEVER, persistent=False)
        following = torch.arange(outputs) + torch.arange(outputs) % 2
        is_other = following[:, None] != torch.arange(outputs)
        self.after = nn.Buffer(is_other * _NEVER, persistent=False)

    @classmethod
    def from_spec(cls, *, transformer: dict[str, Any], **labels: Any) -> "PieceTagger":
        return cls(_untrained(AutoModelForTokenClassification, transformer), **labels)

    def forward(self, pieces: Tensor, chars: Tensor, *_masks: Tensor) -> Tensor:
        """(1, pieces, 4) and (1, chars, 4) to (1, chars, outputs)."""
        logits = self.transformer(input_ids=pieces[..., PIECE_ID]).logits
        [by_piece] = (logits[..., None] + self.to_tags).amax(dim=-2)
        owners = chars[..., CHAR_PIECE]
        before = nn.functional.pad(owners, (1, 0))[:, :-1]
        # A lone ▁, or a syllable's first bytes, owns no character but often has the word's tag.
        first, own = by_piece[torch.minimum(before + 1, owners)], by_piece[owners]
        scores = torch.where(first.argmax(dim=-1, keepdim=True) > 0, first, own)
        opens = (owners != before)[..., None]
        return torch.where(opens, scores, self.after[own.argmax(dim=-1)])


class PieceReader(nn.Module):
    """An answer starts at a piece's first character, and ends at a piece's last."""

    def __init__(self, transformer: PreTrainedModel, *, has_segments: bool) -> None:
        """`has_segments` is whether its own tokenizer marks the passage's pieces."""
        super().__init__()
        self.transformer, self.has_segments = transformer, has_segments

    @classmethod
    def from_spec(cls, *, transformer: dict[str, Any], has_segments: bool) -> "PieceReader":
        return cls(
            _untrained(AutoModelForQuestionAnswering, transformer), has_segments=has_segments
        )

    def forward(self, pieces: Tensor, chars: Tensor, *_masks: Tensor) -> Tensor:
        """(1, pieces, 4) and (1, chars, 4) to (1, chars, 2)."""
        segments = segment_ids(self.transformer, pieces) if self.has_segments else {}
        output = self.transformer(input_ids=pieces[..., PIECE_ID], **segments)
        scores = by_character(torch.stack([output.start_logits, output.end_logits], -1), chars)
        places = chars[..., CHAR_PLACE, None]
        edges = torch.cat([places // 2 == 1, places % 2 == 1], dim=-1) & (places < SPACE_PLACE)
        return torch.where(edges | (places == NO_ANSWER_PLACE), scores, _NEVER)


def _untrained(family: Any, config: dict[str, Any]) -> PreTrainedModel:
    return family.from_config(AutoConfig.for_model(**config), dtype=torch.float32)

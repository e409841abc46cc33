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
        """(batch, pieces, 4) and (batch, chars, 4) to (batch, chars, outputs), unpadded."""
        logits = _read(self.transformer, pieces).logits
        scores = by_character((logits[..., None] + self.to_tags).amax(dim=-2), chars)
        owners = chars[..., CHAR_PIECE]
        opens = owners != nn.functional.pad(owners, (1, 0), value=-1)[:, :-1]
        return torch.where(opens[..., None], scores, self.after[scores.argmax(dim=-1)])


class PieceReader(nn.Module):
    """An answer starts at a piece's first character, and ends at a piece's last."""

    def __init__(self, transformer: PreTrainedModel) -> None:
        super().__init__()
        self.transformer = transformer

    @classmethod
    def from_spec(cls, *, transformer: dict[str, Any]) -> "PieceReader":
        return cls(_untrained(AutoModelForQuestionAnswering, transformer))

    def forward(self, pieces: Tensor, chars: Tensor, *_masks: Tensor) -> Tensor:
        """(batch, pieces, 4) and (batch, chars, 4) to (batch, chars, 2), unpadded."""
        output = _read(self.transformer, pieces)
        scores = by_character(torch.stack([output.start_logits, output.end_logits], -1), chars)
        places = chars[..., CHAR_PLACE, None]
        edges = torch.cat([places // 2 == 1, places % 2 == 1], dim=-1) & (places < SPACE_PLACE)
        return torch.where(edges | (places == NO_ANSWER_PLACE), scores, _NEVER)


def _untrained(family: Any, config: dict[str, Any]) -> PreTrainedModel:
    return family.from_config(AutoConfig.for_model(**config), dtype=torch.float32)


def _read(transformer: PreTrainedModel, pieces: Tensor) -> Any:
    return transformer(input_ids=pieces[..., PIECE_ID], **segment_ids(transformer, pieces))

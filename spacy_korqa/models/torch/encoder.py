"""From pieces to a vector per character."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel, PreTrainedModel

from ...inputs import features
from ...inputs.pairs import MATCHES
from ...text.analysis import TAG_FEATURES
from ..arrays import Floats

_CHAR_WIDTH = 64
# A pretrained piece's vector is small, and the full learning rate would soon drown it.
_PIECE_WORD_SCALE, _CHAR_WORD_SCALE = 0.1, 0.5


class _ToCharacters(nn.Module):
    """Each character gets its piece's vector and its own features, and mixes with neighbours."""

    def _add_character_layers(self, piece_width: int, width: int, depth: int) -> None:
        self.from_piece = nn.Linear(piece_width, width)
        self.char_ids = _embedding(features.CHAR_IDS, _CHAR_WIDTH, std=0.1)
        self.from_char = nn.Linear(_CHAR_WIDTH, width)
        self.char_places = _embedding(features.PLACES, width, std=0.2)
        self.char_tags = _embedding(TAG_FEATURES, width, std=0.2)
        self.dropout = nn.Dropout(0.0)
        self.convolutions = nn.ModuleList(_Convolution(width) for _ in range(depth))
        self.norm = nn.LayerNorm(width)

    def _to_characters(
        self, hidden: Tensor, chars: Tensor, mask: Tensor | None, words: Tensor | None = None
    ) -> Tensor:
        vectors = (
            by_character(self.from_piece(self.dropout(hidden)), chars)
            + self.from_char(self.dropout(self.char_ids(chars[..., features.CHAR_ID])))
            + self.char_places(chars[..., features.CHAR_PLACE])
            + self.char_tags(chars[..., features.CHAR_TAG])
        )
        if words is not None:
            vectors = vectors + words
        for convolution in self.convolutions:
            vectors = vectors + self.dropout(convolution(vectors, mask))
        return self.norm(vectors)


class CharEncoder(_ToCharacters):
    def __init__(
        self, transformer: PreTrainedModel, *, width: int, depth: int, words: Floats | None = None
    ) -> None:
        super().__init__()
        if hasattr(transformer, "pooler"):
            transformer.pooler = None  # type: ignore[assignment]
        self.transformer = transformer
        pieces: Any = transformer.get_input_embeddings()
        pieces.requires_grad_(False)
        # These start at zero, so training starts from the transformer as it was pretrained.
        self.piece_tags = _embedding(TAG_FEATURES, pieces.embedding_dim, std=0.0)
        self.piece_matches = _embedding(2 * MATCHES, pieces.embedding_dim, std=0.0)
        self._add_character_layers(transformer.config.hidden_size, width, depth)
        self.words = None if words is None else _WordVectors(words, pieces.embedding_dim, width)

    @classmethod
    def from_spec(
        cls, *, transformer: dict[str, Any], width: int, depth: int, words: list[int] | None = None
    ) -> "CharEncoder":
        """Build with random weights and no download, from a Hugging Face config."""
        model = AutoModel.from_config(AutoConfig.for_model(**transformer), dtype=torch.float32)
        return cls(
            model, width=width, depth=depth, words=np.zeros(words, np.float32) if words else None
        )

    def forward(
        self,
        pieces: Tensor,
        chars: Tensor,
        piece_mask: Tensor | None = None,
        char_mask: Tensor | None = None,
    ) -> Tensor:
        """(batch, pieces, 4) and (batch, chars, columns) to (batch, chars, width)."""
        segments = pieces[..., features.PIECE_SEGMENT]
        embedded = (
            self.transformer.get_input_embeddings()(pieces[..., features.PIECE_ID])
            + self.piece_tags(pieces[..., features.PIECE_TAG])
            + self.piece_matches(segments * MATCHES + pieces[..., features.PIECE_MATCH])
        )
        words = None
        if self.words is not None:
            of_pieces, words = self.words(pieces, chars)
            embedded = embedded + of_pieces
        extra = segment_ids(self.transformer, pieces)
        hidden = self.transformer(inputs_embeds=embedded, attention_mask=piece_mask, **extra)[0]
        return self._to_characters(hidden, chars, char_mask, words)


class TokenEncoder(_ToCharacters):
    """For a listener, whose pieces are the token vectors of a shared transformer."""

    def __init__(self, *, token_width: int, width: int, depth: int) -> None:
        super().__init__()
        self._add_character_layers(token_width, width, depth)

    def forward(
        self,
        tokens: Tensor,
        chars: Tensor,
        token_mask: Tensor | None = None,
        char_mask: Tensor | None = None,
    ) -> Tensor:
        """(batch, tokens, token_width) and (batch, chars, 4) to (batch, chars, width)."""
        return self._to_characters(tokens, chars, char_mask)


def by_character(per_piece: Tensor, chars: Tensor) -> Tensor:
    """(batch, pieces, width) to (batch, chars, width)."""
    first_rows = torch.arange(chars.shape[0], device=chars.device)[:, None] * per_piece.shape[1]
    rows = first_rows + chars[..., features.CHAR_PIECE]
    return functional.embedding(rows, per_piece.flatten(0, 1))


def segment_ids(transformer: PreTrainedModel, pieces: Tensor) -> dict[str, Tensor]:
    """The argument that tells question from passage, for a transformer that has it."""
    has_segments = getattr(transformer.config, "type_vocab_size", 0) > 1
    return {"token_type_ids": pieces[..., features.PIECE_SEGMENT]} if has_segments else {}


class _WordVectors(nn.Module):
    """A vector per morpheme, for its characters and for the pieces that they belong to."""

    def __init__(self, table: Floats, piece_width: int, width: int) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(torch.from_numpy(table))
        self.dropout = nn.Dropout(0.0)
        self.to_piece = nn.Linear(table.shape[1], piece_width, bias=False)
        nn.init.zeros_(self.to_piece.weight)
        self.to_char = nn.Linear(table.shape[1], width)

    def forward(self, pieces: Tensor, chars: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, pieces, piece_width) and (batch, chars, width)."""
        by_char = chars[..., features.CHAR_WORD]
        # Of a piece's morphemes the last row wins, which is the rarest: the noun, not its particle.
        by_piece = torch.zeros_like(pieces[..., features.PIECE_ID]).scatter_reduce(
            1, chars[..., features.CHAR_PIECE], by_char, "amax"
        )
        return (
            _PIECE_WORD_SCALE * self.to_piece(self.dropout(self.table(by_piece))),
            _CHAR_WORD_SCALE * self.to_char(self.dropout(self.table(by_char))),
        )


class _Convolution(nn.Module):
    """Mixes three neighbours. As a matrix product it is quantised like the rest."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(3 * width, width)

    def forward(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        vectors = self.norm(vectors)
        if mask is not None:
            vectors = vectors * mask[..., None]
        padded = functional.pad(vectors, (0, 0, 1, 1))
        return functional.gelu(self.mix(torch.cat([padded[:, :-2], vectors, padded[:, 2:]], -1)))


def _embedding(rows: int, width: int, *, std: float) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.randn(rows, width) * std, freeze=False)

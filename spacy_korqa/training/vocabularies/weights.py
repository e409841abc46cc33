"""Give an encoder, and the heads that it was pretrained with, a row for each new piece."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from torch import Tensor
from transformers import (
    MODEL_FOR_MASKED_LM_MAPPING,
    MODEL_FOR_PRETRAINING_MAPPING,
    AutoModel,
    AutoModelForMaskedLM,
    AutoModelForPreTraining,
)

from ...models.torch.pretrained import MissingWeightsError, load_weights, mean_rows

_Table = tuple[Tensor, Callable[[Tensor], Tensor]]  # and how to join some of its rows into one

_WITH_HEADS = (
    (AutoModelForPreTraining, MODEL_FOR_PRETRAINING_MAPPING),
    (AutoModelForMaskedLM, MODEL_FOR_MASKED_LM_MAPPING),
)


def load_with_heads(name: str, config: Any) -> Any:
    """The fullest model for which the checkpoint has all the weights."""
    for family, configs in _WITH_HEADS:
        if type(config) in configs:
            with suppress(MissingWeightsError):
                return load_weights(family, name, config)
    return load_weights(AutoModel, name, config)


@torch.no_grad()
def remap_rows(model: Any, sources: list[list[int]], parts: list[list[int]]) -> None:
    """First come rows made from the old ones in `sources`, then each from earlier `parts`."""
    tables = []
    for old, join in _tables(model):
        rows = list(mean_rows(old, sources))
        for each in parts:
            rows.append(join(torch.stack([rows[i] for i in each])))
        tables.append(torch.stack(rows))
    model.resize_token_embeddings(len(sources) + len(parts), mean_resizing=False)
    for (resized, _), table in zip(_tables(model), tables, strict=True):
        resized.copy_(table)
    head = model.get_output_embeddings()
    if getattr(head, "bias", None) is not None and not model.config.tie_word_embeddings:
        # Resizing ties BERT's two biases, and an untied model would then lose one on saving.
        head.bias = torch.nn.Parameter(head.bias.clone())


def _tables(model: Any) -> list[_Table]:
    tables: list[_Table] = [(model.get_input_embeddings().weight, _mean)]
    if (head := model.get_output_embeddings()) is not None:
        tables.append((head.weight, _mean))
        if head.bias is not None:
            tables.append((head.bias, _lowest))
    return tables


def _mean(parts: Tensor) -> Tensor:
    return parts.mean(0)


def _lowest(parts: Tensor) -> Tensor:
    """A piece is no likelier than its rarest part."""
    return parts.min()

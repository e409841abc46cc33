"""Create or load an encoder, with the head that an objective needs."""

import inspect
from pathlib import Path
from typing import Any

import torch
from transformers import (
    MODEL_FOR_MASKED_LM_MAPPING,
    AutoModelForMaskedLM,
    AutoModelForPreTraining,
    BertConfig,
    ElectraConfig,
)

from ...models.torch.pretrained import load_available, load_config, load_tokenizer, require_weights
from .initial import initialize
from .settings import Objective, Settings, Size

GENERATOR = "generator"

_LAYERS_AND_WIDTH = {Size.TINY: (2, 128), Size.SMALL: (12, 256), Size.BASE: (12, 768)}
_ELECTRA_EMBEDDINGS = {Size.TINY: 128, Size.SMALL: 128, Size.BASE: 768}
_HEAD_WIDTH = 64
_ONLY_FAMILY = {
    Objective.MLM_NSP: ("bert", "BERT's next-sentence head"),
    Objective.ELECTRA: ("electra", "ELECTRA's discriminator"),
}


def open_tokenizer(settings: Settings) -> Any:
    try:
        tokenizer = load_tokenizer(settings.source)
    except ValueError as error:
        raise ValueError(" ".join(str(error).split())) from None
    if tokenizer.mask_token_id is None and settings.objective != Objective.CLM:
        raise ValueError(f"{settings.source} has no mask piece, which {settings.objective} needs.")
    return tokenizer


def open_encoder(settings: Settings, tokenizer: Any) -> Any:
    """Its weights that were loaded are frozen, and those that are new are not."""
    objective = settings.objective
    pieces = max(tokenizer.get_vocab().values()) + 1
    if settings.size:
        config = _new_config(settings.size, objective, pieces, tokenizer.pad_token_id)
    else:
        config = load_config(settings.source)
    _check_config(config, settings, pieces)
    family = AutoModelForPreTraining if objective in _ONLY_FAMILY else AutoModelForMaskedLM
    encoder = _new(family, config) if settings.size else _load(family, settings.source, config)
    positions = getattr(config, "max_position_embeddings", settings.length)
    if settings.length > (positions := positions - first_position(encoder)):
        raise ValueError(f"--length {settings.length} is past the encoder's {positions} positions.")
    takes = inspect.signature(encoder.forward).parameters
    if objective == Objective.TLM and "position_ids" not in takes:
        raise ValueError(f"tlm restarts the positions, which a {config.model_type} model cannot.")
    tokenizer.model_max_length = min(tokenizer.model_max_length, positions)
    return encoder


def open_generator(discriminator: Any, start: str | None) -> Any:
    """The one saved with the discriminator, or a new one of ELECTRA's proportions."""
    config = discriminator.config
    if start and (folder := Path(start) / GENERATOR).is_dir():
        saved = load_config(str(folder))
        if (saved.vocab_size, saved.embedding_size) == (config.vocab_size, config.embedding_size):
            return _load(AutoModelForMaskedLM, str(folder), saved)
    heads = max(config.hidden_size // (3 * _HEAD_WIDTH), 1)
    shape = _shape(config.num_hidden_layers, min(heads * _HEAD_WIDTH, config.hidden_size))
    return _new(AutoModelForMaskedLM, ElectraConfig.from_dict(config.to_dict() | shape))


def first_position(encoder: Any) -> int:
    """RoBERTa and its kin count positions from after their padding piece's id."""
    padding = getattr(getattr(encoder.base_model, "embeddings", None), "padding_idx", None)
    return 0 if padding is None else padding + 1


def _shape(layers: int, width: int) -> dict[str, Any]:
    return {
        "num_hidden_layers": layers,
        "hidden_size": width,
        "intermediate_size": 4 * width,
        "num_attention_heads": max(width // _HEAD_WIDTH, 1),
    }


def _new_config(size: Size, objective: Objective, pieces: int, padding: int | None) -> Any:
    shape = _shape(*_LAYERS_AND_WIDTH[size])
    shape.update(vocab_size=pieces, pad_token_id=padding)
    if objective == Objective.ELECTRA:
        return ElectraConfig(**shape, embedding_size=_ELECTRA_EMBEDDINGS[size])
    return BertConfig(**shape)


def _check_config(config: Any, settings: Settings, pieces: int) -> None:
    name, family = settings.source, config.model_type
    if type(config) not in MODEL_FOR_MASKED_LM_MAPPING or config.is_encoder_decoder:
        raise ValueError(f"{name} is a {family} model, not an encoder like BERT.")
    needed, reason = _ONLY_FAMILY.get(settings.objective, (family, ""))
    if family != needed:
        raise ValueError(
            f"{settings.objective} trains {reason}, and {name} is a {family} model. "
            "Go on with --objective mlm."
        )
    if pieces > config.vocab_size:
        raise ValueError(
            f"The vocabulary of {name} does not fit its model: "
            f"{pieces} pieces for {config.vocab_size} embeddings."
        )


def _new(family: Any, config: Any) -> Any:
    model = family.from_config(config, dtype=torch.float32)
    initialize(model)
    return model


def _load(family: Any, name: str, config: Any) -> Any:
    model, missing = load_available(family, name, config)
    require_weights(name, (key for key in missing if key.startswith(f"{model.base_model_prefix}.")))
    for key, weight in model.named_parameters():
        weight.requires_grad_(key in missing)
    return model

"""Load Hugging Face models: whole, or cut to their first layers and to a Korean vocabulary."""

from collections.abc import Iterable
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from ...inputs.pieces import Piecer
from ..vocabulary import fit_vocabulary


class MissingWeightsError(ValueError):
    pass


def load_pretrained(
    name: str, texts: Iterable[str], *, layers: int | None, pieces: int
) -> tuple[PreTrainedModel, Piecer]:
    config = load_config(name, layers)
    transformer = load_weights(AutoModel, name, config)
    piecer, sources = fit_vocabulary(load_tokenizer(name).backend_tokenizer, texts, size=pieces)
    take_rows(transformer, sources)
    return transformer, piecer


def take_rows(transformer: Any, sources: list[list[int]]) -> None:
    """Give the transformer the embeddings of a cut vocabulary."""
    rows = mean_rows(transformer.get_input_embeddings().weight.detach(), sources)
    transformer.set_input_embeddings(torch.nn.Embedding.from_pretrained(rows))
    transformer.config.vocab_size = len(rows)
    # Nothing is padded by id. A low one stays, since RoBERTa counts positions from it.
    if (getattr(transformer.config, "pad_token_id", None) or 0) >= len(rows):
        transformer.config.pad_token_id = 0


def mean_rows(table: torch.Tensor, sources: list[list[int]]) -> torch.Tensor:
    return torch.stack([table[source].mean(0) for source in sources])


def load_config(name: str, layers: int | None = None) -> Any:
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
    except OSError as error:
        raise ValueError(
            f"Cannot load the model {name!r}. Give a Hugging Face model that this machine can "
            f"download, or a folder that holds one. The cause: {error}"
        ) from error
    if layers is not None:
        if not 0 < layers <= config.num_hidden_layers:
            raise ValueError(f"{name} has {config.num_hidden_layers} layers, not {layers}.")
        config.num_hidden_layers = layers
    return config


def load_weights(family: Any, name: str, config: Any) -> Any:
    transformer, missing = load_available(family, name, config)
    require_weights(name, missing)
    return transformer


def load_available(family: Any, name: str, config: Any) -> tuple[Any, set[str]]:
    """The model, and the names of its weights that the checkpoint lacks."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # It would list each weight of the layers that are cut.
    try:
        transformer, report = family.from_pretrained(
            name,
            config=config,
            dtype=torch.float32,
            output_loading_info=True,
            ignore_mismatched_sizes=True,
        )
    except SafetensorError as error:
        raise ValueError(f"The weights of {name} are truncated or damaged: {error}") from None
    finally:
        logging.set_verbosity(verbosity)
    if misfits := sorted(key for key, *_ in report["mismatched_keys"]):
        raise ValueError(f"The weights of {name} do not fit its config.json, such as {misfits[0]}.")
    return transformer, set(report["missing_keys"])


def require_weights(name: str, missing: Iterable[str]) -> None:
    if lacking := sorted(key for key in missing if "pooler" not in key):
        raise MissingWeightsError(
            f"{name} lacks {len(lacking)} of its weights, such as {lacking[0]}."
        )


def load_tokenizer(name: str) -> Any:
    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"Cannot load a tokenizer from {name!r}. The cause: {error}") from error
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError(f"{name} has no vocabulary. Save its tokenizer beside the weights.")
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise ValueError(f"{name} needs a tokenizer that gives offsets: one with tokenizer.json.")
    return tokenizer

"""The registered encoders, which give each character of a window a vector."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from spacy.util import registry
from thinc.api import Model

from ..extras import require_extra
from .listener import token_vectors
from .torch_layer import TorchShim, torch_layer
from .word_vectors import kiwi_word_vectors


@registry.architectures("korqa.CharEncoder.v1")
def build_char_encoder(
    name: str,
    layers: int | None = None,
    pieces: int = 32_000,
    width: int = 192,
    depth: int = 2,
    pretrained_rate: float = 0.1,
    frozen: bool = False,
    words: int = 0,
    word_width: int = 128,
    train_vectors: bool = False,
) -> Model:
    """An encoder with a transformer of its own.

    name: A Hugging Face encoder, by name or folder. It is loaded at `initialize`.
    layers: Keep only the encoder's first layers.
    pieces: The size that its vocabulary is cut to.
    width, depth: Of the convolution over characters.
    pretrained_rate: The share of the learning rate that the transformer gets.
    frozen: Train only the layers above it.
    words, word_width: Also read vectors for so many of Kiwi's morphemes, of which it has 70,000.
    train_vectors: Also train the vectors of pieces and of morphemes.
    """
    shim = TorchShim(
        "encoder",
        "encoder.CharEncoder.from_spec",
        pretrained_rate=pretrained_rate,
        train_all=train_vectors,
    )
    attrs = {"source": name, "layers": layers, "pieces": pieces, "depth": depth, "frozen": frozen}
    attrs |= {"words": words, "word_width": word_width}
    return torch_layer(shim, init=_init_encoder, dims={"nO": width}, attrs=attrs)


@registry.architectures("korqa.CharListener.v1")
def build_char_listener(
    upstream: str = "*", grad_factor: float = 1.0, width: int = 192, depth: int = 2
) -> Model:
    """An encoder that shares a spacy-transformers `transformer` with other components.

    upstream: That component's name, or "*" for any.
    grad_factor: Scales the gradient that goes back to it.
    width, depth: Of the convolution over characters.
    """
    attrs = {"depth": depth, "listener": token_vectors(upstream, grad_factor)}
    shim = TorchShim("encoder", "encoder.TokenEncoder")
    return torch_layer(shim, init=_init_listener, dims={"nO": width}, attrs=attrs)


def _init_encoder(model: Model, X: Iterable[str] | None = None, Y: None = None) -> None:
    require_extra("train")
    from .torch.encoder import CharEncoder
    from .torch.pretrained import load_pretrained

    attrs = model.attrs
    transformer, attrs["piecer"] = load_pretrained(
        attrs["source"], X or [], layers=attrs["layers"], pieces=attrs["pieces"]
    )
    shape = {"width": model.get_dim("nO"), "depth": attrs["depth"]}
    spec = {"transformer": transformer.config.to_diff_dict(), **shape}
    vectors = None
    if attrs["words"]:
        words, vectors = kiwi_word_vectors(size=attrs["words"], width=attrs["word_width"])
        attrs["piecer"] = replace(attrs["piecer"], words=words)
        spec["words"] = list(vectors.shape)
    shim: Any = model.shims[0]
    shim.build(spec, CharEncoder(transformer, **shape, words=vectors))


def _init_listener(model: Model, X: None = None, Y: None = None) -> None:
    listener = model.attrs["listener"]
    listener.initialize()
    shape = {"width": model.get_dim("nO"), "depth": model.attrs["depth"]}
    shim: Any = model.shims[0]
    shim.build({"token_width": listener.get_dim("nO"), **shape})

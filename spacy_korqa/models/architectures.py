"""The registered architectures. A network maps windows to a row of scores per character."""

from collections.abc import Iterable
from typing import Any

from spacy.util import registry
from thinc.api import Model, chain

from ..extras import require_extra
from ..inputs.pieces import Piecer
from .torch_layer import TorchShim, torch_layer


@registry.architectures("korqa.CharEncoder.v1")
def build_char_encoder(
    name: str,
    layers: int | None = None,
    pieces: int = 32_000,
    width: int = 192,
    depth: int = 2,
    pretrained_rate: float = 0.1,
) -> Model:
    """Windows to a vector per character.

    name: A Hugging Face encoder, by name or folder. It is loaded at `initialize`.
    layers: Keep only the encoder's first layers.
    pieces: The size that its vocabulary is cut to.
    width, depth: Of the convolution over characters.
    pretrained_rate: The share of the learning rate that the transformer gets.
    """
    shim = TorchShim("encoder", "encoder.CharEncoder.from_spec", pretrained_rate=pretrained_rate)
    attrs = {"source": name, "layers": layers, "pieces": pieces, "depth": depth}
    return torch_layer(shim, init=_init_encoder, dims={"nO": width}, attrs=attrs)


@registry.architectures("korqa.CRFHead.v1")
def build_crf_head(encoder: Model) -> Model:
    """Windows to tag scores per character, with learned transitions between tags."""
    return _with_head(encoder, "heads.CRFHead")


@registry.architectures("korqa.SpanReader.v1")
def build_span_reader(encoder: Model) -> Model:
    """Windows to a start and an end score per character."""
    return _with_head(encoder, "heads.LinearHead")


def initialize_network(network: Model, texts: Iterable[str], *, outputs: int) -> Piecer:
    """Load the pretrained encoder, fit its vocabulary to `texts`, and add a new head."""
    encoder, head = network.get_ref("encoder"), network.get_ref("head")
    encoder.initialize(X=iter(texts))
    head.set_dim("nO", outputs, force=True)
    head.initialize()
    return encoder.attrs.pop("piecer")


def _with_head(encoder: Model, factory: str) -> Model:
    dims = {"nI": encoder.get_dim("nO"), "nO": None}
    head = torch_layer(TorchShim("head", factory), init=_init_head, dims=dims)
    network: Model = chain(encoder, head)
    network.set_ref("encoder", encoder)
    network.set_ref("head", head)
    return network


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
    shim: Any = model.shims[0]
    shim.build(spec, CharEncoder(transformer, **shape))


def _init_head(model: Model, X: None = None, Y: None = None) -> None:
    shim: Any = model.shims[0]
    shim.build({"width": model.get_dim("nI"), "outputs": model.get_dim("nO")})

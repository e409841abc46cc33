"""The registered networks, which map windows to a row of scores per character."""

from collections.abc import Callable
from typing import Any

from spacy.util import registry
from thinc.api import Model, chain

from ..inputs.features import Window
from .arrays import Floats
from .torch_layer import TorchShim, torch_layer


@registry.architectures("korqa.BiLSTM.v1")
def build_bilstm(width: int = 128, depth: int = 1) -> Model:
    """A `context` layer: `depth` LSTMs, of `width` in each direction."""
    return _layer("context", "recurrent.BiLSTM", hidden=width, depth=depth)


@registry.architectures("korqa.BiSRU.v1")
def build_bisru(width: int = 150, depth: int = 3, dropout: float = 0.2) -> Model:
    """A `context` layer: `depth` simple recurrent units, of `width` in each direction."""
    layer = _layer("context", "recurrent.BiSRU", hidden=width, depth=depth)
    layer.attrs["own_dropout"] = dropout
    return layer


@registry.architectures("korqa.SoftmaxHead.v1")
def build_softmax_head(encoder: Model, context: Model | None = None) -> Model:
    """Scores each character's tag on its own."""
    return _network(encoder, context, _layer("head", "heads.SoftmaxHead"))


@registry.architectures("korqa.CRFHead.v1")
def build_crf_head(encoder: Model, context: Model | None = None) -> Model:
    """Scores tags, and learns the transitions between them."""
    return _network(encoder, context, _layer("head", "heads.CRFHead"))


@registry.architectures("korqa.LANHead.v1")
def build_lan_head(encoder: Model, width: int = 256, heads: int = 4) -> Model:
    """A label attention network, whose tag embeddings have `width`."""
    if heads < 1 or width % 2 or width % heads:
        raise ValueError(f"LAN needs a width that 2 and heads={heads} divide, got {width}.")
    return _network(encoder, _layer("head", "heads.LANHead", tag_width=width, heads=heads))


@registry.architectures("korqa.SpanReader.v1")
def build_span_reader(
    encoder: Model,
    context: Model | None = None,
    exact_match: bool = False,
    term_frequency: bool = False,
    entities: bool = False,
) -> Model:
    """Scores each character as the start and as the end of the answer.

    Each switch adds a feature of the character's morpheme to the encoder's output.
    """
    if "listener" in encoder.attrs:
        raise ValueError(
            "The reader cannot share a transformer, which never sees the question. "
            "Use korqa.CharEncoder.v1."
        )
    switches = {"exact_match": exact_match, "term_frequency": term_frequency, "entities": entities}
    features = None
    if any(switches.values()):
        features = _layer("features", "reader_features.ReaderFeatures", **switches)
    return _network(encoder, context, _layer("head", "heads.LinearHead"), features=features)


@registry.architectures("korqa.ImportedTagger.v1")
def build_imported_tagger() -> Model:
    """A token-classification checkpoint, as `korqa import` stores it."""
    return _imported("imported.PieceTagger.from_spec")


@registry.architectures("korqa.ImportedReader.v1")
def build_imported_reader() -> Model:
    """A question-answering checkpoint, as `korqa import` stores it."""
    return _imported("imported.PieceReader.from_spec")


def initialize_upper_layers(network: Model, *, outputs: int) -> None:
    """Give new weights to all that follows the encoder."""
    width = network.get_ref("encoder").get_dim("nO")
    for name in ("features", "context", "head"):
        if name in network.ref_names:
            layer = network.get_ref(name)
            sizes = {"width": width, "outputs": outputs} if name == "head" else {"width": width}
            shim: Any = layer.shims[0]
            shim.build(sizes | layer.attrs["options"])
            width = shim.module.output_width


def _layer(name: str, factory: str, **options: Any) -> Model:
    return torch_layer(TorchShim(name, factory), attrs={"options": options})


def _imported(factory: str) -> Model:
    return torch_layer(TorchShim("imported", factory), attrs={"imported": True})


def _network(encoder: Model, *upper: Model | None, features: Model | None = None) -> Model:
    listener = encoder.attrs.get("listener")
    lower = [_keeping_chars(encoder), features] if features else [encoder]
    network: Model = chain(*filter(None, [listener, *lower, *upper]))
    for layer in filter(None, [listener, encoder, features, *upper]):
        network.set_ref(layer.name, layer)
    return network


def _keeping_chars(encoder: Model) -> Model:
    """Pass each window's `chars` on beside its vectors."""

    def forward(model: Model, windows: list[Window], is_train: bool) -> tuple[list, Callable]:
        vectors: list[Floats]
        vectors, backprop = model.layers[0](windows, is_train)
        return [(rows, w.chars) for rows, w in zip(vectors, windows, strict=True)], backprop

    return Model("keeping_chars", forward, layers=[encoder])

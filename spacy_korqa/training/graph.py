"""A torch network as an ONNX graph with int8 weights, under the names that torch gave them."""

import copy
import logging
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ..inputs.features import CHAR_COLUMNS
from ..inputs.morpheme_features import COLUMNS
from ..models.onnx_layer import GRAPH_FILE, WEIGHTS_FILE
from ..models.torch.encoder import TokenEncoder
from ..models.torch.reader_features import ReaderFeatures

_OPSET = 23  # the first with a fused Attention
_SMALL_TABLE = 2**16
_SMALL_TENSOR = 1024  # bytes. Shapes must stay in the graph, where its optimiser reads them.
_ALIGNMENT = 64


class _Network(nn.ModuleDict):
    """The layers in a row, for one unpadded window."""

    def forward(self, pieces: Tensor, chars: Tensor) -> Tensor:
        encoder, *rest = self.values()
        vectors = encoder(pieces, chars)
        for layer in rest:
            vectors = layer(vectors, chars) if isinstance(layer, ReaderFeatures) else layer(vectors)
        return vectors

    def example_inputs(self) -> tuple[Tensor, Tensor]:
        encoder = next(iter(self.values()))
        pieces = torch.zeros(1, 7, 4, dtype=torch.int64)
        if isinstance(encoder, TokenEncoder):
            pieces = torch.zeros(1, 7, encoder.from_piece.in_features)
        columns = COLUMNS if "features" in self else CHAR_COLUMNS
        columns += getattr(encoder, "words", None) is not None
        return pieces, torch.zeros(1, 11, columns, dtype=torch.int64)


class _Int8Embedding(nn.Module):
    """A scale per row. ONNX Runtime uses one for the whole table, which a few outliers set."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        scale = table.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
        self.weight_quantized = nn.Buffer((table / scale).round().to(torch.int8))
        self.weight_scale = nn.Buffer(scale)

    def forward(self, ids: Tensor) -> Tensor:
        rows = nn.functional.embedding(ids, self.weight_quantized)
        return rows.float() * nn.functional.embedding(ids, self.weight_scale)


def export_graph(layers: dict[str, nn.Module]) -> dict[str, bytes]:
    network = copy.deepcopy(_Network(layers)).cpu().eval().requires_grad_(False)
    for name, layer in list(network.named_modules()):
        if type(layer) is nn.Embedding and layer.weight.numel() > _SMALL_TABLE:
            network.set_submodule(name, _Int8Embedding(layer.weight.detach()))
    with _quietly(), tempfile.TemporaryDirectory() as folder:
        model = _trace(network)
        _restore_names(model.graph, network)
        path = Path(folder, "int8.onnx")
        # Without `reduce_range`, products saturate on processors that lack VNNI, with no error.
        quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=_with_stacked_weights(model.graph),
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
        return _with_weights_apart(_for_many_windows(onnx.load(path)))


def _with_weights_apart(model: onnx.ModelProto) -> dict[str, bytes]:
    weights = bytearray()
    for tensor in model.graph.initializer:
        if (size := len(tensor.raw_data)) > _SMALL_TENSOR:
            set_external_data(tensor, WEIGHTS_FILE, offset=len(weights), length=size)
            weights += tensor.raw_data + bytes(-size % _ALIGNMENT)
            tensor.ClearField("raw_data")
    return {GRAPH_FILE: model.SerializeToString(), WEIGHTS_FILE: bytes(weights)}


def _for_many_windows(model: onnx.ModelProto) -> onnx.ModelProto:
    """Loop inside the graph, where Python's lock is not needed between two windows."""
    body = model.graph
    weights = list(body.initializer)  # Outside the loop they load three times as fast.
    del body.initializer[:]
    inputs, outputs = (
        [
            helper.make_tensor_sequence_value_info(
                f"all_{v.name}", v.type.tensor_type.elem_type, None
            )
            for v in values
        ]
        for values in (body.input, body.output)
    )
    loop = helper.make_node(
        "SequenceMap", [v.name for v in inputs], [v.name for v in outputs], body=body
    )
    graph = helper.make_graph([loop], "windows", inputs, outputs, weights)
    return helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)


def _trace(network: _Network) -> onnx.ModelProto:
    program: Any = torch.onnx.export(
        network,
        network.example_inputs(),
        input_names=["pieces", "chars"],
        output_names=["scores"],
        dynamic_shapes=({1: "pieces"}, {1: "chars"}),
        opset_version=_OPSET,
        verbose=False,
    )
    model = program.model_proto
    graph = model.graph
    del graph.value_info[:]  # The quantiser infers shapes again, and trips over these.
    # The exporter's notes include stack traces, with the paths of this machine.
    for part in (graph, *graph.node, *graph.initializer, *graph.input, *graph.output):
        del part.metadata_props[:]
    return model


def _with_stacked_weights(graph: onnx.GraphProto) -> list[str]:
    """Products with a matrix per head, as in LAN. Quantised, they fail when they run."""
    stacked = {tensor.name for tensor in graph.initializer if len(tensor.dims) > 2}
    return [node.name for node in graph.node if stacked.intersection(node.input)]


def _restore_names(graph: onnx.GraphProto, network: nn.Module) -> None:
    """The exporter transposes each linear layer's weight, and gives the result a number."""
    transposed = {
        layer.weight.detach().numpy().T.tobytes(): f"{name}.weight"
        for name, layer in network.named_modules()
        if isinstance(layer, nn.Linear)
    }
    renamed = {}
    for tensor in graph.initializer:
        if name := transposed.pop(numpy_helper.to_array(tensor).tobytes(), None):
            renamed[tensor.name] = tensor.name = name
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]


@contextmanager
def _quietly() -> Iterator[None]:
    """Both libraries give advice that is meant for their callers, not for our users."""
    disabled = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(disabled)

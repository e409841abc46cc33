"""A torch network as an ONNX graph with int8 weights."""

import io
import logging
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn


class _Network(nn.Module):
    """The layers in a row, for one unpadded window."""

    def __init__(self, layers: dict[str, nn.Module]) -> None:
        super().__init__()
        for name, layer in layers.items():
            self.add_module(name, layer)

    def forward(self, pieces: Tensor, chars: Tensor) -> Tensor:
        encoder, *rest = self.children()
        vectors = encoder(pieces, chars)
        for layer in rest:
            vectors = layer(vectors)
        return vectors


def to_graph(layers: dict[str, nn.Module], *, dynamo=False, opset=20) -> onnx.ModelProto:
    network = _Network(layers).eval()
    sample = (torch.zeros(1, 7, 4, dtype=torch.int64), torch.zeros(1, 11, 4, dtype=torch.int64))
    if dynamo:
        D=torch.export.Dim
        graph=torch.onnx.export(network,sample,input_names=["pieces", "chars"],output_names=["scores"],dynamic_shapes=({1:D("pieces")},{1:D("chars")}),opset_version=opset,verbose=False).model_proto
        return graph
    buffer = io.BytesIO()
    torch.onnx.export(network, sample, buffer, dynamo=False, opset_version=opset,
        input_names=["pieces", "chars"], output_names=["scores"],
        dynamic_axes={"pieces": {1: "pieces"}, "chars": {1: "chars"}, "scores": {1: "chars"}})
    return onnx.load_from_string(buffer.getvalue())


def quantize(graph: onnx.ModelProto) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "int8.onnx")
        quantize_dynamic(graph, path, op_types_to_quantize=["MatMul","Gather"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        return path.read_bytes()

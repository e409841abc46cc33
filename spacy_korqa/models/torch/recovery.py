"""Read a network's torch weights back out of its export, so that training can go on."""

import json

import onnx
import safetensors.torch
import torch
from onnx import numpy_helper
from onnx.external_data_helper import ExternalDataInfo, uses_external_data
from torch import Tensor, nn

from ..onnx_layer import GRAPH_FILE, TRANSITIONS_FILE

# The weights that the graph holds only in another form, such as an LSTM's.
REST_FILE = "rest.safetensors"


def read_weights(files: dict[str, bytes]) -> dict[str, Tensor]:
    """By the layer's name and torch's, as in `head.output.bias`."""
    graph = onnx.load_from_string(files[GRAPH_FILE]).graph
    weights = {tensor.name: _values(tensor, files) for tensor in graph.initializer}
    for quantized in [name for name in weights if name.endswith("_quantized")]:
        name = quantized.removesuffix("_quantized")
        rows, scale = weights.pop(quantized).float(), weights.get(f"{name}_scale")
        if scale is None:
            continue
        # Only a matrix product's weight has a zero point, and the graph holds it transposed.
        zero = weights.get(f"{name}_zero_point")
        weights[name] = rows * scale if zero is None else ((rows - zero) * scale).transpose(0, -1)
    if TRANSITIONS_FILE in files:
        weights["head.crf.transitions"] = torch.tensor(json.loads(files[TRANSITIONS_FILE]))
    return weights | (safetensors.torch.load(files[REST_FILE]) if REST_FILE in files else {})


def _values(tensor: onnx.TensorProto, files: dict[str, bytes]) -> Tensor:
    if uses_external_data(tensor):
        place = ExternalDataInfo(tensor)
        tensor.raw_data = bytes(memoryview(files[place.location])[place.offset :][: place.length])
        tensor.data_location = onnx.TensorProto.DEFAULT
    return torch.tensor(numpy_helper.to_array(tensor))


def write_rest(files: dict[str, bytes], layers: dict[str, nn.Module]) -> dict[str, bytes]:
    """The file that `read_weights` needs besides these, if any."""
    found = read_weights(files)
    rest = {
        name: weight.cpu().contiguous()
        for name, weight in nn.ModuleDict(layers).state_dict().items()
        if weight.any() and not (name in found and _is_rounded(found[name], weight.cpu()))
    }
    return {REST_FILE: safetensors.torch.save(rest)} if rest else {}


def restore(files: dict[str, bytes], layers: dict[str, nn.Module]) -> None:
    """A weight that is stored nowhere was all zeros."""
    found, network = read_weights(files), nn.ModuleDict(layers)
    state = network.state_dict()
    network.load_state_dict({name: found.get(name, state[name] * 0) for name in state})


def _is_rounded(found: Tensor, weight: Tensor) -> bool:
    return found.shape == weight.shape and bool(
        (found - weight).abs().max() <= weight.abs().max() / 60
    )

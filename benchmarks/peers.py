"""Multilingual BERT as a reader, in transformers and in ONNX with int8 weights.

Its span head is untrained, which costs the same. Picking the span is left out.
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

BERT = "google-bert/bert-base-multilingual-cased"
PUBLISHED_F1 = 90.0  # on KorQuAD 1.0 dev, after training on KorQuAD's own 60,407 questions
_INPUTS = ["input_ids", "token_type_ids"]

Read = Callable[[list[tuple[str, str]]], None]


def bert_readers() -> dict[str, Read]:
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModelForQuestionAnswering.from_pretrained(BERT).eval()
    session = _in_int8(model)

    def windows(asked: list[tuple[str, str]]) -> Iterator[dict[str, np.ndarray]]:
        for passage, question in asked:
            cut = tokenizer(
                question,
                passage,
                max_length=384,
                stride=128,
                truncation="only_second",
                return_overflowing_tokens=True,
            )
            for i in range(len(cut["input_ids"])):
                yield {name: np.array([cut[name][i]], dtype=np.int64) for name in _INPUTS}

    @torch.inference_mode()
    def in_torch(asked: list[tuple[str, str]]) -> None:
        for window in windows(asked):
            model(**{name: torch.from_numpy(ids) for name, ids in window.items()})

    def in_onnx(asked: list[tuple[str, str]]) -> None:
        for window in windows(asked):
            session.run(None, window)

    return {"BERT, fp32": in_torch, "BERT, ONNX int8": in_onnx}


def _in_int8(model: torch.nn.Module) -> onnxruntime.InferenceSession:
    program = torch.onnx.export(
        model,
        kwargs={name: torch.zeros(1, 7, dtype=torch.int64) for name in _INPUTS},
        dynamic_shapes={name: {1: "pieces"} for name in _INPUTS},
        opset_version=23,
        verbose=False,
    )
    assert program is not None
    graph = program.model_proto
    del graph.graph.value_info[:]  # The quantiser infers shapes again, and trips over these.
    options = onnxruntime.SessionOptions()
    # Its idle threads would otherwise spin on into the next contender's turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bert.onnx")
        quantize_dynamic(graph, path, ["MatMul"], per_channel=True, reduce_range=True)
        return onnxruntime.InferenceSession(path.read_bytes(), options)

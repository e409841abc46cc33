"""Where a sentence's and a question's time goes, on one thread. Use an idle machine."""

import argparse
import json
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import spacy
from onnx import helper, numpy_helper
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.features import Window
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.models.onnx_layer import GRAPH_FILE, open_session, run_windows
from spacy_korqa.models.shim import shims_of

_PEAK_ROWS, _PEAK_WIDTH = 1024, 1024


def seconds(work: Callable[[Any], object], items: Iterable) -> float:
    started = time.perf_counter()
    for item in items:
        work(item)
    return time.perf_counter() - started


def peak_rate() -> float:
    """The int8 operations a second that ONNX Runtime reaches in one large product."""
    shape = (_PEAK_WIDTH, _PEAK_WIDTH)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "peak",
        [helper.make_tensor_value_info("x", onnx.TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("y", onnx.TensorProto.INT32, None)],
        [numpy_helper.from_array(np.ones(shape, np.int8), "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)], ir_version=10)
    session = open_session({GRAPH_FILE: model.SerializeToString()})
    inputs = {"x": np.ones((_PEAK_ROWS, _PEAK_WIDTH), np.uint8)}
    fastest = min(seconds(lambda each: session.run(None, each), [inputs]) for _ in range(30))
    return 2 * _PEAK_ROWS * _PEAK_WIDTH**2 / fastest


def products(graph: dict[str, bytes], windows: list[Window]) -> tuple[float, float]:
    """The share of the network's time that its int8 products take, and their operations."""
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/profile"
        session = open_session(graph, options=options)
        run_windows(session, windows)
        events = json.loads(Path(session.end_profiling()).read_bytes())
    nodes = [e for e in events if e["cat"] == "Node" and e["args"]["op_name"] != "Loop"]
    multiplying = [node for node in nodes if "MatMul" in node["args"]["op_name"]]
    operations = 0
    for node in multiplying:
        [rows], [result] = (
            node["args"][f"{side}_type_shape"][0].values() for side in ("input", "output")
        )
        operations += 2 * int(np.prod(result)) * rows[-1]
    return sum(node["dur"] for node in multiplying) / sum(node["dur"] for node in nodes), operations


def profile(
    pipe: Any, work: Callable[[list], object], items: list, texts: list[str], nlp: Any
) -> dict:
    """The parts are timed one after another, and each alone."""
    shim, windows = shims_of(pipe.model)[0], []
    graph, start = shim.to_files(), shim.start
    session, network = open_session(graph), 0.0

    def start_here(due: list[Window]) -> Callable[[], list]:
        nonlocal network
        started = time.perf_counter()
        scores = run_windows(session, due)
        network += time.perf_counter() - started
        windows.extend(due)
        return lambda: scores

    shim.start = start_here
    total = seconds(work, [items])
    shim.start = start
    kiwi = seconds(nlp.tokenizer.kiwi.tokenize, texts)
    sample = windows[:: len(windows) // 40 + 1]
    share, operations = products(graph, sample)
    rate = operations / (share * seconds(lambda due: run_windows(session, due), [sample]))
    parts = {"Kiwi": kiwi, "network": network, "all else": total - kiwi - network}
    return {
        "ms each": round(1000 * total / len(items), 2),
        **{name: f"{part / total:.0%}" for name, part in parts.items()},
        "matrix products": f"{share * network / total:.0%}",
        "their GOP/s": round(rate / 1e9),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entities", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--model", default="ko_korqa")
    args = parser.parse_args()
    nlp = spacy.load(args.model)
    nlp("윤서아는 서점을 열었다.")._.answer("누가 열었나?")
    sentences = [doc.text for doc in read_references(args.entities, Vocab())[:1000]]
    passages = read_references(args.questions, Vocab())[:40]
    asked = [(doc.text, gold_questions(doc)[0].text) for doc in passages]

    def answer(pairs: list[tuple[str, str]]) -> list:
        return [nlp(text, disable=["korqa_ner"])._.answer(question) for text, question in pairs]

    recognizer, reader = nlp.get_pipe("korqa_ner"), nlp.get_pipe("korqa_qa")
    figures = {
        "peak GOP/s": round(peak_rate() / 1e9),
        "a sentence": profile(recognizer, lambda t: list(nlp.pipe(t)), sentences, sentences, nlp),
        "a question, without entities": profile(
            reader, answer, asked, [text for text, _ in asked], nlp
        ),
    }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()

import json
import re
import shutil
from importlib.metadata import distribution

import onnx
import onnxruntime
import pytest
import spacy
from onnx import numpy_helper

from tests.support import BASE_INSTALL, ROOT, SENTENCE, SHIPPED, python


@pytest.mark.parametrize("component", ["korqa_ner", "korqa_qa"])
def test_weights_fit_seven_bits_so_processors_without_vnni_do_not_saturate(component):
    graph = onnx.load(SHIPPED / component / "model.onnx").graph
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    [loop] = graph.node
    products = [node for node in loop.attribute[0].g.node if node.op_type == "MatMulInteger"]
    assert len(products) > 12
    for node in products:
        weights = numpy_helper.to_array(tensors[node.input[1]])
        assert -64 <= weights.min() < weights.max() <= 64


def test_size():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()) <= 90_000_000


def test_loads_by_name_and_runs_with_neither_an_import_nor_torch_nor_mecab(tmp_path):
    program = f"""{BASE_INSTALL}
import spacy
nlp = spacy.load("ko_korqa")
doc = nlp({SENTENCE!r})
print(doc.ents, doc._.answer("누가 서점을 열었나?").text)
"""
    result = python("-c", program, cwd=tmp_path)
    assert (result.stdout.strip(), result.stderr) == ("(윤서아, 2021년 5월, 부산) 윤서아", "")


def test_all_that_is_registered_has_an_entry_point():
    declared = {
        e.name for e in distribution("spacy-korqa").entry_points if e.group.startswith("spacy_")
    }
    source = "".join(path.read_text("utf-8") for path in (ROOT / "spacy_korqa").rglob("*.py"))
    registered = re.findall(r'@(?:registry\.\w+|Language\.factory)\(\s*"([^"]+)"', source)
    assert declared == set(registered)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "copy", ignore=shutil.ignore_patterns("korqa_qa"))


@pytest.mark.parametrize("name", ["model.onnx", "weights.bin", "pieces.json", "manifest.json"])
def test_a_truncated_file_is_named_with_the_fix(copy, name):
    path = copy / "korqa_ner" / name
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(ValueError, match=rf"korqa_ner.{name} is truncated or damaged\. Reinstall"):
        spacy.load(copy)


def test_a_missing_file_is_named(copy):
    with pytest.raises(ValueError, match=r"korqa_qa.manifest\.json is missing"):
        spacy.load(copy)


@pytest.mark.parametrize(("stored", "fix"), [(99, "Upgrade"), (1, "train it again")])
def test_another_format_is_refused_with_the_fix(copy, stored, fix):
    (copy / "korqa_ner" / "manifest.json").write_text(json.dumps({"format": stored}))
    with pytest.raises(ValueError, match=rf"format {stored},.*{fix}"):
        spacy.load(copy)


def test_a_gpu_that_the_runtime_lacks_is_an_error(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(ValueError, match="onnxruntime-gpu"):
        spacy.load(SHIPPED, config={"components.korqa_ner.gpu_id": 0})


def test_telemetry_is_off_by_the_time_onnx_runtime_is_imported(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    program = f"""{BASE_INSTALL}
import os
def stop(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(stop)
import spacy
spacy.load({str(SHIPPED)!r})
"""
    assert python("-c", program).stdout == "1\n"

import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from spacy_korqa.qa.query import Query
from spacy_korqa.qa.retrieval.excerpts import whole_doc

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "assets" / "samples"
SHIPPED = next((ROOT / "pipelines" / "ko_korqa" / "ko_korqa").glob("ko_korqa-*"))
SENTENCE = "윤서아는 2021년 5월 부산에서 서점을 열었다."
KIWI = {"nlp": {"tokenizer": {"@tokenizers": "korqa.KiwiTokenizer.v1"}}}
# Opens a program that runs as if no extra were installed. spaCy imports every plugin that it finds.
BASE_INSTALL = """
import sys, catalogue
from importlib.metadata import EntryPoints
found = catalogue.AVAILABLE_ENTRY_POINTS
plugins = (point for group in found.groups for point in found.select(group=group))
catalogue.AVAILABLE_ENTRY_POINTS = EntryPoints(p for p in plugins if "transformers" not in p.module)
sys.modules.update(dict.fromkeys(["torch", "transformers", "onnx", "safetensors", "natto"]))
"""

_FRAGMENTS = [
    *[
        "서울에서",
        "윤서아는",
        "했다.",
        "2021년",
        "Seoul",
        "漢字",
        "樂",
        "ㅋㅋ",
        "[SEP]",
        "<s>",
        "▁",
    ],
    *["\u1112\u1161\u11ab", "\u11ab", "e\u0301", "\u0301", "😀", "👩‍💻", "👍🏽", "❤️", "①", "㈜"],
    *[
        " ",
        "  ",
        "\t",
        "\n",
        "\r\n",
        "\n\n",
        "\u00a0",
        "\u3000",
        "\u200b",
        "\ufeff",
        "\x00",
        "\ufffd",
    ],
]
messy_texts = st.lists(st.sampled_from(_FRAGMENTS) | st.text(max_size=3), max_size=12).map("".join)


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def python(*args, check=True, **options):
    command = [sys.executable, *map(str, args)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def pair_of(reader, question, doc):
    return reader.pair(Query.of(question, reader.kiwi), whole_doc(doc))

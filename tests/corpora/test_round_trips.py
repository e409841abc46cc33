"""A conversion loses no span, in any format."""

import csv
import io
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_korqa.corpora.convert import convert
from spacy_korqa.corpora.references import reference_doc
from spacy_korqa.inputs.gold import gold_questions
from tests.corpora.reading import write
from tests.support import messy_texts

WORDS = [
    "서울",
    "에",
    "2021년",
    "Seoul",
    "😀",
    "O",
    "-",
    '"',
    ",",
    ";",
    "#",
    ":",
    "\\",
    "<속보>",
    "<",
]
LABELS = st.sampled_from([None, "PS", "LC", "OGG_ART"])


def pieces(words):
    return st.lists(
        st.tuples(words.filter(str.strip).map(str.strip), LABELS), min_size=1, max_size=6
    )


line_pieces = pieces(st.lists(st.sampled_from([*WORDS, " "]), max_size=3).map("".join))


def joined(parts, gap=""):
    text, spans = "", []
    for words, label in parts:
        text += gap if text else ""
        spans += [(len(text), len(text) + len(words), label)] if label else []
        text += words
    return text, spans


def tags(count, label):
    return [f"{'I' if n else 'B'}-{label}" if label else "O" for n in range(count)]


def units(text, offset):
    return len(text[:offset].encode("utf-16-le")) // 2


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("round-trips")

    def run(name, data, **options):
        convert(write(folder, name, data), folder / "out.spacy", **options)
        [doc] = DocBin().from_disk(folder / "out.spacy").get_docs(Vocab())
        spans = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
        return doc.text, spans + [span for q in gold_questions(doc) for span in q.answers]

    return run


@given(line_pieces)
def test_klue(converted, parts):
    rows = (zip(words, tags(len(words), label), strict=True) for words, label in parts)
    data = "".join(f"{char}\t{tag}\n" for piece in rows for char, tag in piece)
    assert converted("a.tsv", data) == joined(parts)


@given(line_pieces, st.sampled_from("\t "))
def test_conll(converted, parts, gap):
    parts = [(" ".join(words.split()), label) for words, label in [("처음", None), *parts]]
    rows = (zip(w.split(), tags(len(w.split()), label), strict=True) for w, label in parts)
    data = "".join(f"{word}{gap}{tag}\n" for piece in rows for word, tag in piece)
    assert converted("a.conll", data, format="conll") == joined(parts, " ")


@given(line_pieces, st.booleans())
def test_inline_and_kmou(converted, parts, is_kmou):
    # An unpaired bracket inside a mark cannot be told from the mark's own.
    assume(all(w.count("<") == w.count(">") for w, label in parts if label))
    parts = [*parts, ("끝", "PS")]
    line = "".join(f"<{words}:{label}>" if label else words for words, label in parts)
    data = f"## 1\n## {joined(parts)[0]}\n## {line}\n" if is_kmou else line
    assert converted("a.txt", data) == joined(parts)


@given(pieces(messy_texts), st.sampled_from(["prodigy", "doccano", "studio", "docbin"]))
def test_offsets(converted, parts, tool):
    text, spans = joined(parts)
    in_units = [(units(text, a), units(text, b), label) for a, b, label in spans]
    if tool == "docbin":
        doc = reference_doc(Vocab(), text, [cut for span in spans for cut in span[:2]])
        doc.set_ents([doc.char_span(*span) for span in spans])
        assert converted("a.spacy", DocBin(docs=[doc]).to_bytes()) == (text, spans)
        return
    if tool == "prodigy":
        given_spans = [dict(zip(["start", "end", "label"], span, strict=True)) for span in spans]
        row = {"text": text, "spans": given_spans, "_input_hash": 1, "answer": "accept"}
    elif tool == "doccano":
        row = {"text": text, "label": in_units}
    else:
        result = [
            {"value": {"start": a, "end": b, "labels": [label], "text": text[span[0] : span[1]]}}
            for (a, b, label), span in zip(in_units, spans, strict=True)
        ]
        row = [{"data": {"text": text}, "annotations": [{"result": result}]}]
    offsets = None if tool == "prodigy" else "utf16"
    data = json.dumps(row, ensure_ascii=False)
    assert converted("a.jsonl", data, offsets=offsets) == (text, spans)


@given(pieces(messy_texts))
def test_squad(converted, parts):
    text, spans = joined(parts)
    answers = [{"text": text[a:b], "answer_start": a} for a, b, _ in spans]
    paragraph = {"context": text, "qas": [{"question": "왜?", "answers": answers}]}
    data = json.dumps({"data": [{"paragraphs": [paragraph]}]}, ensure_ascii=False)
    assert converted("a.json", data) == (text, [span[:2] for span in spans])


@given(line_pieces, st.sampled_from(",;\t"), st.sampled_from(["", "\n"]))
def test_csv(converted, parts, separator, gap):
    text, spans = joined([*parts, ("끝", "PS")], gap)
    rows = [(text, "왜?", text[a:b], a) for a, b, _ in spans]
    data = io.StringIO()
    csv.writer(data, delimiter=separator).writerows([("지문", "질문", "정답", "시작"), *rows])
    assert converted("a.csv", data.getvalue()) == (text, [span[:2] for span in spans])

import json
import unicodedata

import pytest

from spacy_korqa.corpora.log import Log
from tests.corpora.reading import read, read_entities

TEXT = "그는 서울에 산다"
SPAN = {"start": 3, "end": 5, "label": "City"}
VALUE = {"start": 3, "end": 5, "text": "서울", "labels": ["City"]}
RESULT = [{"type": "labels", "value": VALUE}]
DOCCANO = {"id": 1, "start_offset": 3, "end_offset": 5, "label": "City"}


def jsonl(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


@pytest.mark.parametrize(
    "row",
    [
        {"text": TEXT, "spans": [SPAN], "tokens": [{"start": 0, "end": 2}], "answer": "accept"},
        {"Text": TEXT, "Spans": [SPAN, SPAN | {"start": "2"}]},
        {"text": TEXT, "label": [[3, 5, "City"]], "Comments": []},
        {"text": TEXT, "labels": [[3, 5, "City"]], "meta": {}},
        {"data": TEXT, "label": [[3, 5, "City"]]},
        {"text": TEXT, "entities": [DOCCANO], "relations": []},
        {"text": TEXT, "entities": [[3, 5, "City"]], "cats": ["news"]},
        {"text": TEXT, "annotations": [DOCCANO]},
        {"data": {"text": TEXT}, "annotations": [{"result": RESULT}], "predictions": []},
        {"data": {"id": "a", "본문": TEXT}, "completions": [{"result": RESULT}]},
        {"본문": TEXT, "mine": [VALUE], "spans": [[0, 1, "Old"]], "annotation_id": 4},
    ],
    ids=range(11),
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.txt"])
def test_each_tools_export(tmp_path, row, name):
    data = json.dumps([row, row], indent=2) if name == "a.json" else jsonl(row, row)
    assert read_entities(tmp_path, name, data) == [(TEXT, [("서울", "City")])] * 2


def test_what_was_not_accepted_is_counted(tmp_path):
    rows = [
        {"text": TEXT, "spans": [SPAN], "answer": "reject"},
        {"text": TEXT, "answer": "ignore"},
        {"text": TEXT, "spans": [SPAN | {"answer": "reject"}], "answer": "accept"},
        {"data": {"text": TEXT}, "annotations": [], "predictions": [{"result": RESULT}]},
        {"data": {"text": TEXT}, "annotations": [{"result": [], "was_cancelled": True}]},
        {
            "data": {"text": TEXT},
            "annotations": [
                {"result": [], "updated_at": "2024-01-01"},
                {"result": [*RESULT, {"type": "choices"}], "updated_at": "2024-02-01"},
            ],
        },
        {"text": " ", "spans": []},
    ]
    log = Log()
    assert read_entities(tmp_path, "a.jsonl", jsonl(*rows), log=log) == [
        (TEXT, []),
        (TEXT, [("서울", "City")]),
    ]
    assert +log.counts == {
        "texts left out as answered reject": 1,
        "texts left out as answered ignore": 1,
        "entities left out as answered reject": 1,
        "tasks left out as not annotated": 1,
        "tasks left out as skipped": 1,
        "further annotations of a task left out": 1,
        "results left out that are no spans": 1,
        "empty texts left out": 1,
    }


def test_a_yes_to_one_span_leaves_the_rest_unlabelled(tmp_path):
    row = {"text": TEXT, "spans": [SPAN], "answer": "accept", "_view_id": "ner"}
    [doc] = read(tmp_path, "a.jsonl", jsonl(row))
    assert [token.ent_iob_ for token in doc] == ["", "B", "", ""]


@pytest.mark.parametrize(
    ("span", "options", "shifted"),
    [
        ({"start": 2, "end": 4, "text": "서울"}, {}, 0),
        ({"start": 3, "end": 5, "text": "서울"}, {}, 1),
        ({"start": 2, "end": 4}, {"offsets": "chars"}, 0),
        ({"start": 3, "end": 5}, {"offsets": "utf16"}, 1),
    ],
)
def test_offsets_after_an_emoji(tmp_path, span, options, shifted):
    log, data = Log(), jsonl({"text": "😀 서울에서", "spans": [SPAN | span]})
    [(_, found)] = read_entities(tmp_path, "a.jsonl", data, log=log, **options)
    assert found == [("서울", "City")]
    assert log.counts["texts with offsets in UTF-16 units"] == shifted


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": "😀 서울에서", "spans": [SPAN]}, "'울에' in characters, but '서울' .*--offsets"),
        ({"text": "😀 서울", "label": [[0, 1, "A"], [3, 5, "B"]]}, "--offsets"),
        ({"text": TEXT, "spans": [SPAN | {"text": "부산"}]}, "'부산' at 3-5, .* has '서울'"),
        ({"text": unicodedata.normalize("NFD", TEXT), "spans": [SPAN]}, "cuts a syllable"),
        ({"text": TEXT, "spans": [SPAN | {"end": 99}]}, "3-99 is no span of a text of 9"),
        ({"text": TEXT, "spans": [SPAN | {"end": None}]}, "whole number as end"),
        ({"text": TEXT, "spans": [SPAN | {"label": ""}]}, "has no label"),
        ({"text": TEXT, "spans": [SPAN, SPAN | {"end": 6}]}, "'서울' .* overlaps '서울에'"),
        ({"text": TEXT, "label": ["news"]}, "expected a span"),
        ({"text": TEXT, "span": [SPAN]}, "no list of spans"),
        ({"text": 5, "spans": []}, "expected text as 'text'"),
    ],
    ids=range(11),
)
def test_a_fault_has_its_line(tmp_path, row, message):
    with pytest.raises(ValueError, match=rf"a\.jsonl, line 3: .*{message}"):
        read(tmp_path, "a.jsonl", jsonl({"text": TEXT, "spans": []}) + "\n" + jsonl(row))


def test_a_broken_line_does_not_hide_the_next(tmp_path):
    good, log = jsonl({"text": TEXT, "spans": [SPAN]}), Log(skip_bad=True)
    data = good[:9] + "\n" + good + '{"text": "\\ud83d", "spans": []}\n'
    assert len(read(tmp_path, "a.jsonl", data, log=log)) == 1
    assert "line 1: not valid JSON" in log.faults[0]
    assert "line 3: 'text' holds half of an emoji" in log.faults[1]

"""JSON or JSONL with entities at offsets, as Prodigy, doccano and Label Studio export it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from .json_values import JsonObject, json_objects
from .label_studio import flat_task, is_task
from .log import Fault
from .offsets import GivenSpan, place_spans, whole_number
from .records import Record
from .sources import Source

_SPAN_FIELDS = ("spans", "entities", "ents", "annotations", "labels", "label", "ner")


def read_spans(source: Source) -> Iterator[Record]:
    rows = []
    for row in json_objects(source):
        with source.example(row.line):
            flat = flat_task(source, row) if is_task(row) else row
            if flat is not None and _is_accepted(source, flat):
                rows.append((flat, _spans(source, flat)))
    field = _text_field(rows)
    for row, spans in rows:
        with source.example(row.line):
            # Prodigy's offsets come from spaCy's tokens.
            is_from_python = "tokens" in row or "_input_hash" in row
            text = row.field("text" if "text" in row else field, str)
            text, marks = place_spans(source, text, spans, is_from_python=is_from_python)
            # A yes to one suggested span, in Prodigy, says nothing of the other words.
            is_partial = row.get("_view_id") == "ner"
            source.count("texts labelled only in part", is_partial)
            yield Record(text, row.line, marks, is_partial=is_partial)


def _is_accepted(source: Source, row: JsonObject) -> bool:
    answer = str(row.get("answer", "accept")).strip().lower()
    if answer not in ("accept", "reject", "ignore"):
        raise Fault(f"expected accept, reject or ignore as 'answer', got {answer!r:.60}.")
    if answer != "accept":
        source.count(f"texts left out as answered {answer}")
    elif "annotation_id" in row and not row["annotation_id"]:
        source.count("tasks left out as not annotated")
    else:
        return True
    return False


def _spans(source: Source, row: JsonObject) -> list[GivenSpan]:
    lists = [value for name, value in row.items() if _holds_spans(row, name)]
    # Prodigy and Label Studio's JSON-MIN leave the field out where a text has no entity.
    if not lists and not row.keys() & {"answer", "annotation_id"}:
        raise Fault(
            'no list of spans. A text without entities needs "spans": []. For tags or answers in '
            "other fields, save the data as CoNLL, SQuAD or CSV."
        )
    spans: list[GivenSpan] = []
    for item in (item for items in lists for item in items):
        if isinstance(item, JsonObject) and item.get("answer") in ("reject", "ignore"):
            source.count(f"entities left out as answered {item['answer']}")
        else:
            spans += _given(source, item, row.line)
    return spans


def _holds_spans(row: JsonObject, name: str) -> bool:
    if not isinstance(row[name], list):
        return False
    if any(isinstance(item, dict) and {"start", "labels"} <= item.keys() for item in row[name]):
        return True
    # JSON-MIN names the field after the project's control, and repeats any imported spans.
    return name in _SPAN_FIELDS and "annotation_id" not in row


def _given(source: Source, item: Any, line: int) -> Iterator[GivenSpan]:
    if isinstance(item, JsonObject):
        start = item.get("start", item.get("start_offset"))
        end = item.get("end", item.get("end_offset"))
        labels, words, line = item.get("label", item.get("labels")), item.get("text"), item.line
    elif isinstance(item, list) and len(item) == 3:
        (start, end, labels), words = item, None
    else:
        raise Fault(f'expected a span such as [0, 2, "PS"], got {item!r:.60}.')
    start, end = whole_number(start, "start", line), whole_number(end, "end", line)
    for label in labels if labels and isinstance(labels, list) else [labels]:
        if not isinstance(label, str | int) or not str(label).strip():
            raise Fault(f"the span at {start}-{end} has no label.", line)
        source.count("entities with a number as label (see --rename)", isinstance(label, int))
        yield GivenSpan(start, end, str(label).strip(), None if words is None else str(words), line)


def _text_field(rows: list[tuple[JsonObject, list[GivenSpan]]]) -> str:
    """Where it is not `text`: the field that the spans quote from, or doccano's `data`."""
    quoted = Counter(
        name
        for row, spans in rows
        for name, value in row.items()
        if isinstance(value, str)
        for span in spans
        if span.words and span.words in value[span.start // 2 :] and span.end <= 2 * len(value)
    )
    if quoted:
        return quoted.most_common(1)[0][0]
    return "data" if any("data" in row for row, _ in rows) else "text"

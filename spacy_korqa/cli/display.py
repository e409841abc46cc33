"""Results as lines or JSON. Whatever comes from a file, or its name, stays text."""

import json
import os
import re
import sys
from typing import Any

import typer

from ..plain.escaping import escaped

Json = dict[str, Any]

_CONTEXT = 200  # characters on either side: a text with no full stops is one sentence
_LABEL_COLOURS = {"PS": "magenta", "LC": "green", "OG": "blue", "DT": "yellow", "TI": "yellow"}


def print_json(value: Json) -> None:
    print(escaped(json.dumps(value, ensure_ascii=False)))


def print_message(message: str) -> None:
    print(f"korqa: {escaped(message)}", file=sys.stderr)


def print_entities(file: str, entities: list[Json]) -> None:
    for entity in entities:
        label = _styled(escaped(entity["label"]), fg=_LABEL_COLOURS.get(entity["label"], "cyan"))
        text = _styled(_flowed(entity["text"]), bold=True)
        print(*_place(file, entity), label, _score(entity), text, sep="\t")


def print_answer(answer: Json) -> None:
    print(_styled(_flowed(answer["text"]), fg="green", bold=True))
    print(_in_its_sentence(answer))
    print(*_place(answer["file"], answer), _score(answer), sep="\t")


def print_questions(file: str, questions: list[Json]) -> None:
    for question in questions:
        answer = question["answer"]
        kind = _styled(question["type"], fg="cyan")
        text = _styled(_flowed(answer["text"]), fg="green", bold=True)
        print(*_place(file, answer), kind, _flowed(question["text"]), text, sep="\t")


def _in_its_sentence(answer: Json) -> str:
    sentence, offset = answer["sentence"]["text"], answer["sentence"]["start_char"]
    start, end = answer["start_char"] - offset, answer["end_char"] - offset
    before, after = _flowed(sentence[:start].lstrip()), _flowed(sentence[end:].rstrip())
    before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
    after = f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after
    return before + _styled(f"[{_flowed(sentence[start:end])}]", fg="green") + after


def _place(file: str, span: Json) -> list[str]:
    page = f", page {span['page']}" if span["page"] else ""
    columns = (escaped(file) + page, f"{span['start_char']}:{span['end_char']}")
    return [_styled(column, dim=True) for column in columns]


def _score(span: Json) -> str:
    return "-" if span["score"] is None else f"{span['score']:.2f}"


def _flowed(text: str) -> str:
    return escaped(re.sub(r"\s+", " ", text))


def _styled(text: str, **style: Any) -> str:
    # Not through Rich, which would turn tabs into spaces and wrap the lines.
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return typer.style(text, **style) if is_coloured else text

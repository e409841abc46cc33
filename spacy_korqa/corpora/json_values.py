"""JSON and JSONL whose objects know their line, with checked access to their fields."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from .log import Fault
from .sources import Source

T = TypeVar("T")

_STRUCTURE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\n]')
_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object"}


class JsonObject(dict[str, Any]):
    """Its fields' names are in lower case, unless that would make two alike."""

    line = 1

    def field(self, name: str, kind: type[T]) -> T:
        if name not in self:
            raise Fault(f"the field {name!r} is missing.", self.line)
        value = self[name]
        if not isinstance(value, kind):
            raise Fault(f"expected {_KINDS[kind]} as {name!r}, got {value!r:.60}.", self.line)
        if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
            raise Fault(f"{name!r} holds half of an emoji (a lone surrogate).", self.line)
        return value

    def objects(self, name: str) -> list["JsonObject"]:
        values = self.field(name, list)
        if not all(isinstance(value, JsonObject) for value in values):
            raise Fault(f"expected a list of objects as {name!r}.", self.line)
        return values


def json_objects(source: Source) -> Iterator[JsonObject]:
    """The file's one object, those in its list, or one on each line."""
    try:
        yield from _objects(source, _parse("\n".join(source.lines), 1), 1)
        return
    except Fault as fault:
        rows = [line.strip() for line in source.lines if line.strip()]
        whole = sum(row.startswith("{") and row.endswith("}") for row in rows)
        if whole * 2 < len(rows) or rows[:1] == ["["]:
            raise ValueError(f"{source.name}, line {fault.line}: {fault}") from None
    for number, line in enumerate(source.lines, start=1):
        if line.strip():
            with source.example(number):
                yield from _objects(source, _parse(line, number), number)


def _objects(source: Source, content: object, line: int) -> Iterator[JsonObject]:
    for value in content if isinstance(content, list) else [content]:
        with source.example(line):
            if not isinstance(value, JsonObject):
                raise Fault(f"expected a JSON object, got {value!r:.60}.")
            yield value


def _parse(text: str, first_line: int) -> object:
    lines = _object_lines(text, first_line)

    def located(pairs: list[tuple[str, Any]]) -> JsonObject:
        names = dict(pairs)
        value = JsonObject((k if k.lower() in names else k.lower(), v) for k, v in pairs)
        value.line = next(lines)
        return value

    try:
        return json.loads(text, object_pairs_hook=located)
    except json.JSONDecodeError as error:
        raise Fault(f"not valid JSON: {error.msg}.", first_line + error.lineno - 1) from None


def _object_lines(text: str, line: int) -> Iterator[int]:
    """The line that each object opens on, in the order that they close, as `json` builds them."""
    opened = []
    for match in _STRUCTURE.finditer(text):
        if match[0] == "\n":
            line += 1
        elif match[0] == "{":
            opened.append(line)
        elif match[0] == "}":
            yield opened.pop()

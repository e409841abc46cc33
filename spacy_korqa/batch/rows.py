"""A row travels as its JSON source, so that no value of the user's is ever rewritten."""

import json
from typing import Any, NamedTuple

from .fields import Fields, matching_names, only_name

_KINDS = {type(None): "null", bool: "true or false", float: "a number", list: "a list"}
# As floats, integers of any length parse. No number is written back. NaN is pandas' null.
_DECODER = json.JSONDecoder(
    parse_int=float, parse_constant=lambda name: None if name == "NaN" else float(name)
)


class Row(NamedTuple):
    line: int
    source: str  # a JSON object, unless there is a fault
    fault: str | None = None
    # The names of its text and question, where a header has settled them.
    columns: tuple[str, str] | None = None


def parse(row: Row, fields: Fields) -> dict[str, Any]:
    """Raises `ValueError` unless the row is an object that can take the added field."""
    if row.fault:
        raise ValueError(row.fault)
    try:
        values = _DECODER.decode(row.source)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise ValueError(f"not JSON: {cause} at character {error.pos + 1}.") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply.") from None
    if not isinstance(values, dict):
        raise ValueError('expected an object, such as {"text": "..."}.')
    if fields.added in values:
        raise ValueError(f"the row has {fields.added!r} already. Name another with --field.")
    return values


def names_in(row: Row, values: dict[str, Any], fields: Fields) -> tuple[str | None, str | None]:
    """What this row calls its text and its question, if it has them."""
    wanted = row.columns or (fields.text, fields.question)
    text, question = (only_name(matching_names(values, name), name) for name in wanted)
    return text, question


def text_and_question(row: Row, values: dict[str, Any], fields: Fields) -> tuple[str, str]:
    """A question that is missing or null comes as an empty one."""
    text, question = names_in(row, values, fields)
    if text is None:
        raise ValueError(f"the row has no {fields.text!r}.")
    is_asked = question is not None and values[question] is not None
    return _string(values, text), _string(values, question) if question and is_asked else ""


def with_field(source: str, name: str, value: dict[str, Any]) -> bytes:
    """The line of output for the JSON object in `source`, with one more field at its end."""
    opening = source[:-1].rstrip()
    added = json.dumps({name: value}, ensure_ascii=False)[1:]
    line = f"{opening}{'' if opening == '{' else ', '}{added}\n"
    return line.encode(errors="backslashreplace")  # which is JSON's escape for a lone surrogate


def _string(values: dict[str, Any], name: str) -> str:
    if not isinstance(value := values[name], str):
        raise ValueError(f"{name!r} is {_KINDS.get(type(value), 'an object')}, not a string.")
    return value

"""Character offsets as other tools count them."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from .log import Fault
from .records import Mark
from .sources import Source


class GivenSpan(NamedTuple):
    """`words` is the span's own text, where the file gives it."""

    start: int
    end: int
    label: str
    words: str | None
    line: int


def whole_number(value: object, name: str, line: int | None = None) -> int:
    """Spreadsheets and data frames write 3 as "3" or 3.0."""
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal():
        raise Fault(f"expected a whole number as {name}, got {value!s:.60}.", line)
    return int(digits)


def composed(text: str) -> str:
    """Hangul that was decomposed after labelling keeps the offsets of its composed form."""
    return unicodedata.normalize("NFC", text)


def place_spans(
    source: Source, text: str, spans: Sequence[GivenSpan], *, is_from_python: bool = False
) -> tuple[str, list[Mark]]:
    """Offsets count characters, or UTF-16 units as in JavaScript, where an emoji is two.

    The spans' own words or the user must tell which, wherever the two differ.
    """
    unit = source.offsets or ("chars" if is_from_python else None)
    for form in dict.fromkeys([text, composed(text)]):
        readings = {"chars": list(spans), "utf16": [_from_utf16(form, span) for span in spans]}
        fitting = [
            reading
            for name, reading in readings.items()
            if unit in (None, name) and all(_quotes(form, span) for span in reading)
        ]
        if fitting:
            break
    else:
        wrong = next(s for s in readings[unit or "chars"] if not _quotes(form, s))
        raise Fault(
            f"expected {wrong.words!r} at {wrong.start}-{wrong.end}, "
            f"where the text has {form[wrong.start : wrong.end]!r}.",
            wrong.line,
        )
    for first, second in zip(fitting[0], fitting[-1], strict=True):
        if first != second and first.words is None:
            raise Fault(
                f"after an emoji, {first.start}-{first.end} is {form[first.start : first.end]!r} "
                f"in characters, but {form[second.start : second.end]!r} in JavaScript's units. "
                "Give --offsets chars or, for doccano and Label Studio, --offsets utf16.",
                first.line,
            )
    if unit is None and composed(form) != form and any(span.words is None for span in spans):
        _refuse_decomposed(form, spans)
    source.count("texts with offsets in UTF-16 units", fitting[0] != list(spans))
    source.count("texts composed (NFC) to fit their offsets", form != text)
    return form, [Mark(span.start, span.end, span.label, span.line) for span in fitting[0]]


def _refuse_decomposed(text: str, spans: Sequence[GivenSpan]) -> None:
    """Offsets that were counted in this text never cut a syllable; unchecked others may."""
    for span in spans:
        if any("\u1160" <= text[cut : cut + 1] <= "\u11ff" for cut in (span.start, span.end)):
            raise Fault(
                f"{span.start}-{span.end} cuts a syllable. The text is decomposed (NFD): "
                "were the offsets counted before that?",
                span.line,
            )


def _from_utf16(text: str, span: GivenSpan) -> GivenSpan:
    def convert(offset: int) -> int:
        units = text.encode("utf-16-le")
        beyond = max(offset - len(units) // 2, 0)
        return len(units[: 2 * offset].decode("utf-16-le", "surrogatepass")) + beyond

    return span._replace(start=convert(span.start), end=convert(span.end))


def _quotes(text: str, span: GivenSpan) -> bool:
    if span.words is None:
        return True
    found = composed(text[span.start : span.end])
    # Label Studio writes a line break in a span as a backslash and an n.
    return composed(span.words) in (found, found.replace("\n", "\\n"))

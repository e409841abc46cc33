"""Character offsets as other tools count them."""

import unicodedata

from .log import Fault


def whole_number(value: object, name: str) -> int:
    """Spreadsheets and data frames write 3 as "3" or 3.0."""
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal():
        raise Fault(f"expected a whole number as {name}, got {value}.")
    return int(digits)


def from_utf16(text: str, offset: int) -> int | None:
    """JavaScript counts an emoji as two. `None` if the offset is inside one or past the end."""
    units = text.encode("utf-16-le")
    try:
        return len(units[: 2 * offset].decode("utf-16-le")) if 2 * offset <= len(units) else None
    except UnicodeDecodeError:
        return None


def composed(text: str) -> str:
    """Hangul that was decomposed after labelling keeps the offsets of its composed form."""
    return unicodedata.normalize("NFC", text)

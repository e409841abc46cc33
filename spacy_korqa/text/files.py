"""Read a text file as people save it."""

import gzip
import json
import math
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_16", "cp949"]


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


def decode(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16 or CP949, gzipped if its name ends in `.gz`."""
    if name.lower().endswith(".gz"):
        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"{name} is not a whole gzip file: {error}") from None
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not matches:
        raise ValueError(f"{name} is not text in UTF-8, UTF-16 or CP949.")
    # Short UTF-8 can be valid CP949 too, and may even look likelier as that.
    return str(min(matches, key=lambda match: match.encoding != "utf_8"))


def read_lines(path: Path) -> list[str]:
    return split_lines(read_text(path))


def split_lines(text: str) -> list[str]:
    """Unlike `splitlines`, this leaves the rarer separators, which are text, inside a line."""
    return re.split("\r\n?|\n", text)


def read_text_fields(path: Path) -> Iterator[str]:
    """The `text` of each row of a JSONL file."""
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        try:
            text = json.loads(line)["text"]
        except (ValueError, LookupError, TypeError):
            text = None
        if not isinstance(text, str):
            raise ValueError(f'{path}, line {number}: expected {{"text": "..."}}.')
        yield text

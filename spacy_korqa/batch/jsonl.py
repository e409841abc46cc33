"""The rows of a JSONL file."""

import re
from collections.abc import Iterator
from pathlib import Path

from .lines import open_lines, undecodable_row
from .rows import Row

_OPENING_CHARS = 4096
_ARRAY = re.compile(r"\s*\[\s*\{")


def read_jsonl(path: Path, encoding: str | None) -> Iterator[Row]:
    with open_lines(path, encoding) as file:
        # Before any line is read, since an array may be one line of any size.
        if _ARRAY.match(file.read(_OPENING_CHARS)):
            raise ValueError(
                f"{path} is a JSON array, and not an object per line. "
                "This converts it: jq -c '.[]' IN.json > IN.jsonl"
            )
        file.seek(0)
        for number, line in enumerate(file, start=1):
            # Files that were joined keep their byte-order marks.
            if source := line.lstrip("\ufeff").strip():
                yield undecodable_row(number, source) or Row(number, source)

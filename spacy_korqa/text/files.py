"""Read a text file as people save it."""

import codecs
import gzip
import io
import json
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_16", "cp949"]
_SAMPLE_BYTES = 2**20
_STRAY_NULS = 0.01  # of a text's characters: exports from databases have a few


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(path.read_bytes(), str(path), encoding)


def decode(
    data: bytes, name: str, encoding: str | None = None, *, max_bytes: int | None = None
) -> str:
    """The text of a file in UTF-8, UTF-16 or CP949, gzipped if its name ends in `.gz`."""
    with _naming_faults(name):
        if _is_gzipped(name):
            with gzip.open(io.BytesIO(data)) as file:
                data = file.read(-1 if max_bytes is None else max_bytes + 1)
        if max_bytes is not None and len(data) > max_bytes:
            raise ValueError(f"{name} is over the {max_bytes:,} bytes that a text file may have.")
        return data.decode(_codec(data, name, encoding))


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[IO[str]]:
    """Like `read_text`, for a file of any size. Lines keep their ends, as `csv` needs."""
    name = str(path)
    with _naming_faults(name), gzip.open(path) if _is_gzipped(name) else path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
        if len(sample) == _SAMPLE_BYTES:
            # No character spans a line end at an even offset.
            sample = sample[: (max(sample.rfind(b"\n"), sample.rfind(b"\r")) + 1) & ~1]
        file.seek(0)
        yield io.TextIOWrapper(file, _codec(sample, name, encoding), newline="")


def read_lines(path: Path) -> list[str]:
    return split_lines(read_text(path))


def split_lines(text: str) -> list[str]:
    """Unlike `splitlines`, this leaves the rarer separators, which are text, inside a line."""
    return re.split("\r\n?|\n", text)


def read_text_fields(path: Path) -> Iterator[str]:
    """The `text` of each row of a JSONL file."""
    with open_text(path) as lines:
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                text = json.loads(line)["text"]
            except (ValueError, LookupError, TypeError):
                text = None
            if not isinstance(text, str):
                raise ValueError(f'{path}, line {number}: expected {{"text": "..."}}.')
            yield text


def _codec(data: bytes, name: str, encoding: str | None) -> str:
    if encoding is None:
        matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
        # Short UTF-8 can be valid CP949 too, and may even look likelier as that.
        best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if best is None or str(best).count("\0") > _STRAY_NULS * len(str(best)):
            raise ValueError(
                f"{name} is not text in UTF-8, UTF-16 or CP949: it is binary, has stray bytes, "
                "or is in another encoding, such as utf-16-le with no byte order mark."
            )
        encoding = best.encoding
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError):
        raise ValueError(f"{encoding!r} is no encoding. Try utf-8, utf-16 or cp949.") from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def _is_gzipped(name: str) -> bool:
    return name.lower().endswith(".gz")


@contextmanager
def _naming_faults(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{name} is not a whole gzip file: {error}") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"{name} is not all in {error.encoding}: {error.reason}.") from None

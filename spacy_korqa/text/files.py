"""Read a text file as people save it."""

import gzip
import zlib
from pathlib import Path

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_16", "cp949"]


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or CP949, gzipped if its name ends in `.gz`."""
    data = path.read_bytes()
    if path.suffix.lower() == ".gz":
        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"{path} is not a whole gzip file: {error}") from None
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise ValueError(f"{path} is not text in UTF-8, UTF-16 or CP949.")
    return str(match)

"""Open a text file so that a byte that cannot be decoded spoils only its own row."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ..text.files import open_text
from .rows import Row

_OPENING_CHARS = 4096
_MARKS_FROM = 0xDC00
_MARK = re.compile("[\udc00-\udcff]")


def _mark_bytes(error: UnicodeError) -> tuple[str, int]:
    """Like `surrogateescape`, which refuses the low bytes that broken UTF-16 holds."""
    assert isinstance(error, UnicodeDecodeError)
    broken = error.object[error.start : error.end]
    return "".join(chr(_MARKS_FROM + byte) for byte in broken), error.end


codecs.register_error("korqa.mark", _mark_bytes)


@contextmanager
def open_lines(path: Path, encoding: str | None) -> Iterator[IO[str]]:
    with ExitStack() as stack:
        refusal = None
        try:
            file = stack.enter_context(open_text(path, encoding))
        except ValueError as error:
            # Files that were joined may fit no one encoding. The first one's rows are still good.
            refusal = error
            file = stack.enter_context(open_text(path, encoding or "utf-8"))
        assert isinstance(file, io.TextIOWrapper)
        file.reconfigure(errors="korqa.mark")
        if refusal:
            opening = file.readline(_OPENING_CHARS)
            if "\0" in opening or _MARK.search(opening):
                raise refusal
            file.seek(0)
        yield file


def undecodable_row(line: int, raw: str) -> Row | None:
    """A bad row with its stray bytes spelled out, if `raw` has any."""
    if not _MARK.search(raw):
        return None
    spelled = _MARK.sub(lambda mark: f"\\x{ord(mark[0]) - _MARKS_FROM:02x}", raw)
    return Row(line, spelled, "some bytes are not in the file's encoding. See --encoding.")

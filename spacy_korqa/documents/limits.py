"""How large a document may be."""

MAX_CHARS = 5_000_000
MAX_TEXT_BYTES = 4 * MAX_CHARS
MAX_FILE_BYTES = 500_000_000  # Pictures make up most of a large report.
MAX_XML_BYTES = 64_000_000  # Parsed, it takes many times as much memory.


class RefusalError(ValueError):
    """Why a file is not read, in words that follow its name."""


def check_bytes(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise RefusalError(f"is over the {MAX_FILE_BYTES:,} bytes that a file may have.")


def check_chars(length: int) -> None:
    if length > MAX_CHARS:
        raise RefusalError(f"is over the {MAX_CHARS:,} characters that a text may have. Split it.")

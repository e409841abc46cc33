"""Whatever comes from a file, or its name, stays text on a terminal."""

import re

# Controls, which a terminal obeys, and the marks that reorder or end a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escaped(text: str) -> str:
    """One line, with escapes that JSON reads too."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)

"""Every bound on what the server takes in and holds."""

from dataclasses import dataclass

_BYTES_PER_CHAR = 12  # JSON may write an emoji as two escapes
_ROOM_FOR_A_QUESTION = 2**17


@dataclass(frozen=True)
class Limits:
    text_chars: int = 200_000
    file_bytes: int = 20 * 2**20
    upload_seconds: float = 30
    connections: int = 512
    held_bytes: int = 128 * 2**20  # of all the requests that are not yet answered
    # These four hold for each queue or cache.
    waiting: int = 64
    waiting_chars: int = 1_000_000
    cached: int = 1024
    cached_chars: int = 500_000
    # A longer text goes in a queue of its own.
    short_chars: int = 5000
    # What is read before the vocabulary starts afresh.
    vocab_chars: int = 1_000_000

    @property
    def json_bytes(self) -> int:
        return _BYTES_PER_CHAR * self.text_chars + _ROOM_FOR_A_QUESTION

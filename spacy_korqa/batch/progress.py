"""The record of how far a job has come."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ..text.replacing import replace_file

_FORMAT = 1


@dataclass
class Progress:
    identity: dict[str, str]
    rows: int = 0
    bad_rows: int = 0
    bad_rows_bytes: int = 0
    # The shard that is being written. What lies past its `shard_bytes` does not count.
    shard: int = 0
    shard_rows: int = 0
    shard_bytes: int = 0
    shard_crc: int = 0
    output_checksum: str | None = None  # once every shard is done

    def save(self, path: Path) -> None:
        replace_file(path, json.dumps({"format": _FORMAT, **asdict(self)}, indent=1).encode())

    @classmethod
    def load(cls, path: Path) -> "Progress":
        try:
            saved = json.loads(path.read_bytes())
            if saved.pop("format") == _FORMAT:
                return cls(**saved)
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise ValueError(
            f"{path} is damaged, or from a later korqa. To start again, delete {path.parent}."
        )

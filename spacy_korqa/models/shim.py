"""What the two runtimes have in common."""

from typing import Any

import srsly
from thinc.api import Model, Shim

from .arrays import Floats


class FileShim(Shim):
    """A runtime that is stored as named files, in formats that other tools open."""

    @property
    def transitions(self) -> Floats | None:
        """A CRF's score for each pair of tags, as (from, to)."""
        raise NotImplementedError

    def to_files(self) -> dict[str, bytes]:
        raise NotImplementedError

    def from_files(self, files: dict[str, bytes]) -> None:
        raise NotImplementedError

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self, data: bytes) -> "FileShim":
        self.from_files(srsly.msgpack_loads(data))
        return self


def shims_of(model: Model) -> list[Any]:
    """A network's shims, from input to output."""
    return [shim for layer in model.walk(order="dfs_post") for shim in layer.shims]

"""Keep a frozen encoder's vectors in a file, so that runs which differ above it share the work."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language

from ..inputs.features import CHAR_COLUMNS
from ..models.arrays import Floats
from ..models.pipe import NetworkPipe

_TABLE = "korqa_vectors_v1"


@contextmanager
def caching_vectors(nlp: Language, path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    pipes = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, NetworkPipe)]
    frozen = [layer for pipe in pipes for layer in pipe.model.walk() if layer.attrs.get("frozen")]
    if not frozen:
        raise ValueError("--cache needs an encoder with frozen = true.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=60)) as database:
        try:
            database.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (key BLOB PRIMARY KEY, vectors)")
        except sqlite3.DatabaseError as error:
            raise ValueError(f"{path} is not a cache of vectors: {error}.") from None
        for layer in frozen:
            layer.attrs["cache"] = _Cache(database, layer.shims[0])
        try:
            yield
        finally:
            for layer in frozen:
                del layer.attrs["cache"]


class _Cache:
    """Vectors are keyed by the weights and the window. New ones are rounded like stored ones."""

    def __init__(self, database: sqlite3.Connection, shim: Any) -> None:
        self._database, self._runner = database, shim.runner
        self._weights = hashlib.sha256(shim.runner.dump_weights()).digest()

    def predict(self, windows: Sequence[Sequence[np.ndarray]]) -> list[Floats]:
        found, new = [], []
        for pieces, chars in windows:
            read = pieces.tobytes() + chars[:, :CHAR_COLUMNS].tobytes()
            key = hashlib.sha256(self._weights + read).digest()
            query = f"SELECT vectors FROM {_TABLE} WHERE key = ?"
            if (row := self._database.execute(query, [key]).fetchone()) is None:
                row = [self._runner.predict([(pieces, chars)])[0].astype("<f2").tobytes()]
                new.append((key, *row))
            found.append(np.frombuffer(row[0], "<f2").reshape(len(chars), -1).astype(np.float32))
        with self._database:
            self._database.executemany(f"INSERT OR IGNORE INTO {_TABLE} VALUES (?, ?)", new)
        return found

"""The formats by name, and which one a file is in."""

from collections.abc import Callable, Iterator

from .klue import read_klue
from .kmou import read_kmou
from .records import Record
from .sources import Source
from .squad import read_squad

READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    "klue": read_klue,
    "kmou": read_kmou,
    "squad": read_squad,
}


def detect_format(source: Source) -> str:
    return {".tsv": "klue", ".json": "squad"}.get(source.suffix, "kmou")

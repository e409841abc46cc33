"""Make a collection of files, and check where it may be saved."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..plain.meter import Meter
from ..text.batching import sized_batches
from .sources import find_files, is_hidden, is_saved_collection, name_of, read_source
from .status import Outcome

if TYPE_CHECKING:
    from spacy.language import Language

    from ..qa.collection import Collection

_CHARS_AT_A_TIME = 500_000  # With fewer, a collection would use only one core.


def read_texts(arguments: list[str], encoding: str | None, outcome: Outcome) -> dict[str, str]:
    files, texts = find_files(arguments, outcome), {}
    with Meter("Reading files", len(files)) as meter:
        for file in files:
            if document := read_source(file, encoding, outcome):
                texts[name_of(file)] = document.text
            meter.update(advance=1)
    return texts


def collect(nlp: "Language", texts: dict[str, str]) -> "Collection":
    from ..qa.collection import Collection

    collection = Collection(nlp)
    with Meter("Indexing", sum(map(len, texts.values()))) as meter:
        for names in sized_batches(texts, lambda name: len(texts[name]), total=_CHARS_AT_A_TIME):
            batch = {name: texts[name] for name in names}
            collection.add(batch)
            meter.update(advance=sum(map(len, batch.values())))
    return collection


def check_destination(out: Path) -> None:
    is_free = not out.exists() or (out.is_dir() and all(map(is_hidden, out.iterdir())))
    if not is_free and not (out.is_dir() and is_saved_collection(str(out.absolute()))):
        raise ValueError(
            f"{name_of(str(out))} exists, and is neither an empty folder nor a saved collection's. "
            "Choose another name."
        )

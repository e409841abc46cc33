"""A saved collection: one zip of JSON and arrays, in a folder that is otherwise left alone."""

import json
import zlib
from array import array
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np

from ...text.replacing import replacing_file
from ..answer import Source
from .index import Index, Passage

FORMAT = 1
FILE_NAME = "collection.zip"
_INTS = "<i4"


class Document(NamedTuple):
    source: Source
    text: str
    codes: bytes  # its analysis


def write_collection(folder: Path, documents: list[Document], index: Index) -> None:
    manifest = {"format": FORMAT, "code_lengths": [len(each.codes) for each in documents]}
    rows = [
        (*passage, len(terms)) for passage, terms in zip(index.passages, index.terms, strict=True)
    ]
    members: dict[str, str | bytes] = {
        "manifest.json": json.dumps(manifest),
        "sources.json": json.dumps([each.source for each in documents]),
        "texts.json": json.dumps([each.text for each in documents], ensure_ascii=False),
        "vocabulary.json": json.dumps(list(index.vocabulary), ensure_ascii=False),
        "codes.bin": b"".join(each.codes for each in documents),
        "passages.bin": np.array(rows, _INTS).tobytes(),
        "terms.bin": np.frombuffer(b"".join(index.terms), np.intc).astype(_INTS).tobytes(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    with (
        replacing_file(folder / FILE_NAME) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, data in members.items():
            archive.writestr(name, data)


def is_collection(folder: Path) -> bool:
    """Whether `write_collection` saved here. Someone else's file may have the same name."""
    try:
        with ZipFile(_archive_path(folder)) as archive:
            return {"manifest.json", "passages.bin"} <= set(archive.namelist())
    except (OSError, BadZipFile):
        return False


def read_collection(folder: Path) -> tuple[list[Document], Index]:
    path = _archive_path(folder)
    if not path.is_file():
        raise FileNotFoundError(f"{folder} is not a saved collection: it has no {FILE_NAME}.")
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format"] > FORMAT:
                raise ValueError(
                    f"{path} is stored in format {manifest['format']}, and this spacy-korqa reads "
                    f"up to format {FORMAT}. Upgrade spacy-korqa."
                )
            return _read_documents(archive, manifest["code_lengths"]), _read_index(archive)
    except (BadZipFile, KeyError, EOFError, zlib.error) as error:
        raise ValueError(
            f"{path} is truncated or damaged ({error}). Copy or build it again."
        ) from None


def _archive_path(folder: Path) -> Path:
    return folder if folder.is_file() else folder / FILE_NAME


def _read_documents(archive: ZipFile, code_lengths: list[int]) -> list[Document]:
    sources, texts = (json.loads(archive.read(f"{name}.json")) for name in ("sources", "texts"))
    joined = archive.read("codes.bin")
    codes = (joined[a:b] for a, b in pairwise(accumulate(code_lengths, initial=0)))
    return [Document(*fields) for fields in zip(sources, texts, codes, strict=True)]


def _read_index(archive: ZipFile) -> Index:
    rows = np.frombuffer(archive.read("passages.bin"), _INTS).reshape(-1, 4)
    terms = array("i", np.frombuffer(archive.read("terms.bin"), _INTS).astype(np.intc).tobytes())
    return Index(
        [Passage(*row) for row in rows[:, :3].tolist()],
        [terms[a:b] for a, b in pairwise(accumulate(rows[:, 3].tolist(), initial=0))],
        {term: i for i, term in enumerate(json.loads(archive.read("vocabulary.json")))},
    )

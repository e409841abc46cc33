"""The files of a corpus: one file, or those in a folder or an archive, read in memory."""

import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from ..text.files import decode, split_lines
from .log import Fault, Log

_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz")
_DATA_SUFFIXES = {
    *[".spacy", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt"],
    *[".conll", ".iob", ".iob2", ".bio"],
}


@dataclass
class Source:
    name: str
    data: bytes
    log: Log
    # What a place in the file is called in messages.
    unit: str = "line"

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @property
    def suffix(self) -> str:
        return _suffix(self.name)

    def count(self, what: str, number: int = 1) -> None:
        self.log.counts[what] += number

    @contextmanager
    def example(self, line: int) -> Iterator[None]:
        """A `Fault` in this block is logged and ends it, so that reading goes on with the next."""
        try:
            yield
        except Fault as fault:
            self.log.faults.append(f"{self.name}, {self.unit} {fault.line or line}: {fault}")
            self.count("bad examples left out")


def find_sources(path: Path, log: Log) -> Iterator[Source]:
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        for file in files:
            if _is_data(file.relative_to(path).as_posix(), log):
                yield Source(str(file), file.read_bytes(), log)
    elif path.name.lower().endswith((".zip", *_TAR_SUFFIXES)):
        try:
            members = sorted(_members(path, log))
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise ValueError(f"{path} is not a whole, open archive: {error}") from None
        for name, data in members:
            yield Source(f"{path}/{name}", data, log)
    else:
        yield Source(str(path), path.read_bytes(), log)


def _members(path: Path, log: Log) -> Iterator[tuple[str, bytes]]:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if not entry.is_dir() and _is_data(entry.filename, log):
                    yield entry.filename, archive.read(entry)
        return
    with tarfile.open(path) as tar:
        for member in tar:
            if member.isfile() and _is_data(member.name, log) and (file := tar.extractfile(member)):
                yield member.name, file.read()


def _is_data(name: str, log: Log) -> bool:
    """A file among others that is no data is counted, unless it is hidden."""
    path = PurePath(name)
    if any(part.startswith((".", "__MACOSX")) for part in path.parts):
        return False
    is_about_data = path.name.upper().startswith(("README", "LICENSE"))
    if is_about_data or _suffix(name) not in _DATA_SUFFIXES:
        log.counts[f"other files passed over ({path.suffix or path.name})"] += 1
        return False
    return True


def _suffix(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix

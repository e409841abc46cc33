"""The files of a corpus: one file, or those in a folder or an archive, read in memory."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from .log import Log

_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz")
_DATA_SUFFIXES = {
    *[".spacy", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt"],
    *[".conll", ".iob", ".iob2", ".bio"],
}
_KMOU_NAME = re.compile(r"\d+_NER\.txt|EXOBRAIN_NE_CORPUS_\d+\.txt")


def find_files(path: Path, log: Log) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, in order of name."""
    if path.is_dir():
        names = (file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
        for name in _data_files(names, log):
            yield str(path / name), (path / name).read_bytes()
    elif path.name.lower().endswith((".zip", *_TAR_SUFFIXES)):
        try:
            members = _members(path)
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise ValueError(f"{path} is not a whole, unlocked archive: {error}") from None
        for name in _data_files(members, log):
            yield f"{path}/{name}", members[name]
    else:
        yield str(path), path.read_bytes()


def data_suffix(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def _members(path: Path) -> dict[str, bytes]:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            return {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}
    with tarfile.open(path) as tar:
        return {m.name: file.read() for m in tar if m.isfile() and (file := tar.extractfile(m))}


def _data_files(names: Iterable[str], log: Log) -> Iterator[str]:
    """The other files are counted, unless they are hidden."""
    paths = {name: PurePath(name) for name in sorted(names)}
    # KMOU's repository has other projects' text files in the folders beside its corpus.
    kmou_folders = {path.parent for path in paths.values() if _KMOU_NAME.fullmatch(path.name)}
    for name, path in paths.items():
        if any(part.startswith((".", "__MACOSX")) for part in path.parts):
            continue
        if kmou_folders and path.parent not in kmou_folders:
            log.counts["files passed over outside the KMOU corpus's folder"] += 1
        elif data_suffix(name) not in _DATA_SUFFIXES or re.match("(?i)README|LICENSE", path.name):
            log.counts[f"files passed over as no data ({path.suffix or path.name})"] += 1
        else:
            yield name

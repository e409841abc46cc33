"""Find and read the files that a command names. One that fails is reported, and the rest go on."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..documents import Document, read_file
from .display import print_message
from .status import USERS_ERRORS, Outcome

STDIN = "-"
_HIDDEN = (".", "~$")  # The second is the lock file of a document that Office has open.
_WINDOWS_FILES = ("thumbs.db", "desktop.ini")


def find_files(arguments: Iterable[str], outcome: Outcome) -> list[str]:
    """Each folder gives way to the files under it, in order of name."""
    files: list[str] = []
    for argument in arguments:
        if not _is_folder(argument):
            files.append(argument)
        elif found := list(_walk(Path(argument), set(), outcome)):
            files += found
        else:
            outcome.report(f"{name_of(argument)} has no files to read.")
    return list(dict.fromkeys(files))


def read_source(file: str, encoding: str | None, outcome: Outcome) -> Document | None:
    name = name_of(file)
    try:
        document = _read(file, name, encoding)
    except USERS_ERRORS as error:
        outcome.report(f"{name}: {error.strerror}." if isinstance(error, OSError) else str(error))
        return None
    for warning in document.warnings:
        print_message(warning)
    return document


def is_saved_collection(argument: str) -> bool:
    if not _is_folder(argument) and not argument.endswith(".zip"):
        return False  # without waiting for spaCy
    from ..qa.retrieval.storage import is_collection

    return is_collection(Path(argument))


def is_hidden(path: Path) -> bool:
    return path.name.startswith(_HIDDEN) or path.name.lower() in _WINDOWS_FILES


def name_of(file: str) -> str:
    """Bytes that do not decode, as in a name from a CP949 archive, are spelled out."""
    if file == STDIN:
        return "(standard input)"
    return file.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _read(file: str, name: str, encoding: str | None) -> Document:
    if file == STDIN:
        return read_file(sys.stdin.buffer, name, encoding=encoding)
    if not file:
        raise ValueError("A file's name is empty.")
    if _is_folder(file):
        raise ValueError(f"{name} is a folder, and this needs a file.")
    with Path(file).open("rb") as opened:
        return read_file(opened, name, encoding=encoding)


def _is_folder(argument: str) -> bool:
    # `Path` would take "" for the current folder, and raise where it may not look.
    return argument != STDIN and os.path.isdir(argument)  # noqa: PTH112


def _walk(folder: Path, visited: set[Path], outcome: Outcome) -> Iterator[str]:
    if folder.resolve() in visited:  # Links may lead in a circle.
        return
    visited.add(folder.resolve())
    try:
        paths = sorted(path for path in folder.iterdir() if not is_hidden(path))
    except OSError as error:
        outcome.report(f"{name_of(str(folder))}: {error.strerror}.")
        return
    for path in paths:
        file = f"./{STDIN}" if str(path) == STDIN else str(path)
        if _is_folder(file):
            yield from _walk(path, visited, outcome)
        elif not os.path.isfile(file):  # noqa: PTH113 (A named pipe would never end.)
            outcome.report(f"{name_of(file)} is a broken link, or not a regular file.")
        elif not is_saved_collection(file):
            yield file

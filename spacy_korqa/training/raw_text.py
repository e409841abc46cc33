"""Stream unlabelled text of any size, as documents of paragraphs."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from ..corpora.finding import data_suffix
from ..text.breaks import as_spaces
from ..text.files import open_text, read_text_fields, split_lines
from ..text.normalize import normalize

_JSONL = (".jsonl", ".ndjson")
# A file without empty lines is not held whole.
_DOCUMENT_CHARS = 100_000


def read_documents(path: Path) -> Iterator[list[str]]:
    """Each line is a paragraph. A JSONL row's `text`, or an empty line, ends a document."""
    is_empty = True
    for file in text_files(path):
        for document in _documents(file):
            is_empty = False
            yield document
    if is_empty:
        raise ValueError(f"{path} holds no text.")


def read_paragraphs(path: Path) -> Iterator[str]:
    return (paragraph for document in read_documents(path) for paragraph in document)


def read_parallel(path: Path, translation: Path) -> Iterator[tuple[str, str]]:
    """Each line, or JSONL row, with its translation. A pair with an empty side is left out."""
    pairs = zip_longest(_lines(path), _lines(translation))
    is_empty = True
    for count, pair in enumerate(pairs):
        if None in pair:
            longer = count + 1 + sum(1 for _ in pairs)
            first, second = (count if line is None else longer for line in pair)
            raise ValueError(
                f"{path} has {first} lines and {translation} has {second}. "
                "Parallel files need one translation for each line."
            )
        if all(pair):
            is_empty = False
            yield pair
    if is_empty:
        raise ValueError(f"{path} and {translation} hold no text on the same line.")


def text_files(path: Path) -> list[Path]:
    """The file itself, or a folder's text and JSONL files, which may be gzipped."""
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if data_suffix(file.name) in (".txt", *_JSONL)
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]


def as_model_reads(line: str) -> str:
    # With single spaces and no line end, most lines take the quick way through `normalize`.
    return as_spaces(normalize(" ".join(line.split())).text).strip()


def _lines(file: Path) -> Iterator[str]:
    if data_suffix(file.name) in _JSONL:
        yield from map(as_model_reads, read_text_fields(file))
    else:
        with open_text(file) as lines:
            yield from map(as_model_reads, lines)


def _documents(file: Path) -> Iterator[list[str]]:
    if data_suffix(file.name) in _JSONL:
        for text in read_text_fields(file):
            if paragraphs := list(filter(None, map(as_model_reads, split_lines(text)))):
                yield paragraphs
    else:
        yield from _between_empty_lines(_lines(file))


def _between_empty_lines(lines: Iterable[str]) -> Iterator[list[str]]:
    document: list[str] = []
    chars = 0
    for line in lines:
        if document and (not line or chars >= _DOCUMENT_CHARS):
            yield document
            document, chars = [], 0
        if line:
            document.append(line)
            chars += len(line)
    if document:
        yield document
